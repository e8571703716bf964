// The standard headers that are slow to parse. The builds compile them once and give them to every
// source. No source includes this file: each still names the headers that it uses.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#ifdef __SSE2__
#include <immintrin.h>
#endif
