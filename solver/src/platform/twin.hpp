// One x86-64 binary for old and new processors.
//
// CMake compiles the search twice, the second time with AVX2, and hides all of that *twin* but its
// entry point, whose name gains `_avx2`. Nothing else of it can be linked to, so no AVX2 copy of an
// inline function can stand in for the plain one.
#pragma once

// The entry point to call on this processor.
#if defined(SHORTCUBE_HAS_TWIN) && !defined(__AVX2__)
#define SHORTCUBE_DECLARE_TWIN(entry) extern "C" decltype(entry) entry##_avx2
#define SHORTCUBE_FASTEST(entry) \
  (__builtin_cpu_init(), __builtin_cpu_supports("x86-64-v3") ? entry##_avx2 : (entry))
#else
#define SHORTCUBE_DECLARE_TWIN(entry) static_assert(true)
#define SHORTCUBE_FASTEST(entry) (entry)
#endif
