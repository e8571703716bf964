#pragma once

namespace shortcube::lab {

// Times prefetched random reads from tables of several sizes: the limit for any search that looks
// each child up at random.
void print_read_speed();

}  // namespace shortcube::lab
