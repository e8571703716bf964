find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

set(build_tables "${Python3_EXECUTABLE}" "${PROJECT_SOURCE_DIR}/solver/build.py" --verify)
set(unittest "${Python3_EXECUTABLE}" -m unittest discover)
set(environment
  "SHORTCUBE_TEST_TABLES=${PROJECT_SOURCE_DIR}/solver/tables"
  "SHORTCUBE_TEST_BINARY=$<TARGET_FILE:shortcube_cli>")

# Every build folder shares the tables of the grader's build, so they are generated once, and never
# under a sanitizer.
add_test(NAME tables COMMAND ${build_tables})
add_test(NAME tables_4x4 COMMAND ${build_tables} --size 4)
set_tests_properties(tables tables_4x4 PROPERTIES FIXTURES_SETUP tables)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS *_test.cpp)
file(GLOB_RECURSE whole_sources CONFIGURE_DEPENDS whole/*_test.cpp)
list(REMOVE_ITEM unit_sources ${whole_sources})

add_library(shortcube_harness OBJECT harness.cpp)
target_include_directories(shortcube_harness PUBLIC .)
target_link_libraries(shortcube_harness PUBLIC shortcube_lab)

foreach(kind unit whole)
  add_executable(${kind}_tests ${${kind}_sources})
  compile_by_folder(${kind}_tests)
  target_precompile_headers(${kind}_tests REUSE_FROM shortcube)
  target_link_libraries(${kind}_tests PRIVATE shortcube_harness)
  add_test(NAME ${kind} COMMAND ${kind}_tests)
  set_tests_properties(${kind} PROPERTIES LABELS cpp)
endforeach()
set_tests_properties(whole PROPERTIES FIXTURES_REQUIRED tables ENVIRONMENT "${environment}")

file(GLOB python_tests CONFIGURE_DEPENDS python/test_*.py)
foreach(file ${python_tests})
  cmake_path(GET file STEM name)
  add_test(NAME ${name} COMMAND ${unittest} -s tests/python -p ${name}.py
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  if(NOT name MATCHES "^test_(build|check|cube|legality)$")
    set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED tables ENVIRONMENT "${environment}")
  endif()
endforeach()
set_tests_properties(test_pinned PROPERTIES LABELS cpp)

add_test(NAME arena COMMAND ${unittest} -s tests/arena WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(arena PROPERTIES FIXTURES_REQUIRED tables)

add_custom_target(slow_tests
  COMMAND ${build_tables}
  COMMAND ${build_tables} --size 4
  COMMAND ${build_tables} --size 6
  COMMAND ${build_tables} --size 7
  COMMAND "${CMAKE_COMMAND}" -E env ${environment} ${unittest} -v -s tests/slow
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
add_dependencies(slow_tests shortcube_cli)
