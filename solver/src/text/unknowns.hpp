// Stickers that are written as ?, because they were not seen or have come off.
#pragma once

#include "text/stickers.hpp"

namespace shortcube {

// The one legal cube that has the known stickers. If there are several or none, throws InputError
// with the stickers to look at.
Stickers filled_in(const Stickers& stickers);

}  // namespace shortcube
