# For developers and for installing. The grader's build is solver/build.py, which needs no CMake.
cmake_minimum_required(VERSION 3.21)

set(public_header "${CMAKE_CURRENT_SOURCE_DIR}/solver/include/shortcube/shortcube.hpp")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${public_header}")
file(STRINGS "${public_header}" version_line REGEX "kVersion = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(shortcube VERSION ${version} DESCRIPTION "Short solutions to the 5x5 cube" LANGUAGES CXX)

# Off by default, because what CMake builds may be packaged and run on another machine.
option(SHORTCUBE_NATIVE "Use every instruction that this machine has, AVX2 included" OFF)
option(SHORTCUBE_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(SHORTCUBE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_EXTENSIONS OFF)
# Optimised even in a project that sets no build type: otherwise the tables take far too long.
add_compile_options($<$<NOT:$<CONFIG:Debug>>:-O2> -ffp-contract=off)
if(PROJECT_IS_TOP_LEVEL)
  add_compile_options(-Wall -Wextra)
endif()
if(SHORTCUBE_NATIVE)
  add_compile_options(-march=native)
endif()
if(SHORTCUBE_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS solver/src/*.cpp)
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS solver/src/cli/*.cpp)
list(REMOVE_ITEM library_sources ${cli_sources})

add_library(shortcube STATIC ${library_sources})
add_library(shortcube::shortcube ALIAS shortcube)
target_precompile_headers(shortcube PRIVATE solver/src/precompiled.hpp)
target_compile_features(shortcube PUBLIC cxx_std_20)
target_include_directories(shortcube
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/solver/include>"
  PRIVATE solver/src)

add_executable(shortcube_cli ${cli_sources})
set_target_properties(shortcube_cli PROPERTIES OUTPUT_NAME shortcube EXPORT_NAME cli)
target_precompile_headers(shortcube_cli REUSE_FROM shortcube)
target_include_directories(shortcube_cli PRIVATE solver/src)
target_link_libraries(shortcube_cli PRIVATE shortcube)

if(SHORTCUBE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(GNUInstallDirs)
  include(CMakePackageConfigHelpers)
  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/shortcube)
  install(TARGETS shortcube shortcube_cli EXPORT shortcube
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY solver/include/ TYPE INCLUDE)
  install(EXPORT shortcube NAMESPACE shortcube:: FILE shortcubeConfig.cmake
    DESTINATION ${package_folder})
  write_basic_package_version_file(shortcubeConfigVersion.cmake COMPATIBILITY SameMajorVersion)
  install(FILES "${PROJECT_BINARY_DIR}/shortcubeConfigVersion.cmake" DESTINATION ${package_folder})

  set(CPACK_GENERATOR TGZ)
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  if(SHORTCUBE_NATIVE)
    string(APPEND CPACK_SYSTEM_NAME -native)
  endif()
  include(CPack)
endif()
