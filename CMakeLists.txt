# For developers and for installing. The grader's build is solver/build.py, which needs no CMake.
cmake_minimum_required(VERSION 3.21)

set(public_header "${CMAKE_CURRENT_SOURCE_DIR}/solver/include/shortcube/shortcube.hpp")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${public_header}")
file(STRINGS "${public_header}" version_line REGEX "kVersion = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(shortcube VERSION ${version} DESCRIPTION "Short solutions to the 5x5 cube" LANGUAGES CXX)

# Off by default, because what CMake builds may be packaged and run on another machine.
option(SHORTCUBE_NATIVE "Build for this machine's processor alone" OFF)
option(SHORTCUBE_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(SHORTCUBE_SANITIZE_THREADS "Build with the thread sanitizer" OFF)
option(SHORTCUBE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_EXTENSIONS OFF)
# Optimised even in a project that sets no build type: otherwise the tables take far too long.
add_compile_options($<$<NOT:$<CONFIG:Debug>>:-O2> -ffp-contract=off -pthread)
if(PROJECT_IS_TOP_LEVEL)
  add_compile_options(-Wall -Wextra)
endif()

set(is_x86 OFF)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(is_x86 ON)
endif()
set(has_twin OFF)
if(SHORTCUBE_NATIVE)
  add_compile_options($<IF:$<BOOL:${is_x86}>,-march=native,-mcpu=native>)
endif()
if(SHORTCUBE_SANITIZE OR SHORTCUBE_SANITIZE_THREADS)
  set(sanitize -fsanitize=$<IF:$<BOOL:${SHORTCUBE_SANITIZE}>,address$<COMMA>undefined,thread>)
  add_compile_options(-O1 -g1 ${sanitize} -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitize})
elseif(is_x86 AND NOT SHORTCUBE_NATIVE AND CMAKE_CXX_COMPILER_ID STREQUAL GNU
       AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
  set(has_twin ON)
  add_compile_definitions(SHORTCUBE_HAS_TWIN)
endif()

# As in solver/build.py, a folder's sources are compiled as one unit, in half the time.
function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${name}")
  endforeach()
endfunction()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS solver/src/*.cpp)
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS solver/src/cli/*.cpp solver/src/protocol/*.cpp)
file(GLOB_RECURSE lab_sources CONFIGURE_DEPENDS solver/src/lab/*.cpp)
list(REMOVE_ITEM library_sources ${cli_sources} ${lab_sources})

add_library(shortcube STATIC ${library_sources})
add_library(shortcube::shortcube ALIAS shortcube)
compile_by_folder(shortcube)
target_precompile_headers(shortcube PRIVATE solver/src/precompiled.hpp)
target_compile_features(shortcube PUBLIC cxx_std_20)
target_link_options(shortcube PUBLIC -pthread)
target_include_directories(shortcube
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/solver/include>"
  PRIVATE solver/src)

add_library(shortcube_lab STATIC ${lab_sources})
compile_by_folder(shortcube_lab)
target_precompile_headers(shortcube_lab REUSE_FROM shortcube)
target_include_directories(shortcube_lab PUBLIC solver/src)
target_link_libraries(shortcube_lab PUBLIC shortcube)

add_executable(shortcube_cli ${cli_sources})
compile_by_folder(shortcube_cli)
set_target_properties(shortcube_cli PROPERTIES OUTPUT_NAME shortcube EXPORT_NAME cli)
target_precompile_headers(shortcube_cli REUSE_FROM shortcube)
target_link_libraries(shortcube_cli PRIVATE shortcube_lab)

# See solver/src/platform/twin.hpp.
function(add_twin target entry)
  set(twin "${CMAKE_CURRENT_BINARY_DIR}/${entry}_avx2.o")
  set(objects "$<FILTER:$<TARGET_OBJECTS:shortcube_avx2>,INCLUDE,\\.o$>")
  if(target STREQUAL shortcube)
    set(objects "$<FILTER:${objects},EXCLUDE,/unity_lab_[^/]*$>")
  endif()
  add_custom_command(OUTPUT "${twin}"
    COMMAND "${CMAKE_LINKER}" -r --force-group-allocation --gc-sections -u ${entry} "${objects}"
      -o "${twin}"
    COMMAND "${CMAKE_OBJCOPY}" --redefine-sym ${entry}=${entry}_avx2
      --keep-global-symbol ${entry}_avx2 "${twin}"
    DEPENDS shortcube_avx2 "${objects}"
    COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(${target} PRIVATE "${twin}")
endfunction()

if(has_twin)
  add_library(shortcube_avx2 OBJECT ${library_sources} ${lab_sources})
  compile_by_folder(shortcube_avx2)
  target_precompile_headers(shortcube_avx2 PRIVATE solver/src/precompiled.hpp)
  target_compile_features(shortcube_avx2 PRIVATE cxx_std_20)
  target_compile_options(shortcube_avx2 PRIVATE -march=x86-64-v3 -fno-gnu-unique -fno-lto)
  target_include_directories(shortcube_avx2 PRIVATE solver/src solver/include)
  add_twin(shortcube shortcube_new_backend)
  add_twin(shortcube_lab shortcube_bench)
endif()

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
  set(python_folder lib/python/shortcube)
  install(DIRECTORY solver/shortcube/ DESTINATION ${python_folder} PATTERN __pycache__ EXCLUDE)
  install(PROGRAMS $<TARGET_FILE:shortcube_cli> DESTINATION ${python_folder} RENAME engine)
  # The arena's command lies beside the package, which is how it finds it, and is linked from bin.
  install(PROGRAMS solver/shortcube-arena DESTINATION lib/python)
  file(RELATIVE_PATH launcher "${CMAKE_INSTALL_FULL_BINDIR}"
    "${CMAKE_INSTALL_PREFIX}/lib/python/shortcube-arena")
  file(CREATE_LINK "${launcher}" "${PROJECT_BINARY_DIR}/shortcube-arena" SYMBOLIC)
  install(FILES "${PROJECT_BINARY_DIR}/shortcube-arena" TYPE BIN)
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
