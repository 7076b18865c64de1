# One Catch2 program per module, from tests/<module>/. The target `tests` builds them all.

find_package(Catch2 REQUIRED)
add_custom_target(tests)

set(catch Catch2::Catch2WithMain)
if(MAZEWARS_HEADER_ONLY OR NOT TARGET ${catch})
    file(CONFIGURE OUTPUT catch_main.cpp
         CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
    add_library(catch_main STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
    target_link_libraries(catch_main PUBLIC Catch2::Catch2)
    target_compile_options(catch_main PRIVATE -O0)
    set(catch catch_main)
endif()

# mazewars_test(<name> SOURCES <file>... USES <library>... [ONLY <Catch2 tag>] [OPTIMISED])
function(mazewars_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "OPTIMISED" "" "SOURCES;USES;ONLY")
    add_executable(test_${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
    target_include_directories(test_${name} PRIVATE . ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(test_${name} PRIVATE ${arg_USES} ${catch})
    if(name STREQUAL "platform")
        target_link_libraries(test_${name} PRIVATE PkgConfig::sdl)
    endif()
    if(NOT arg_OPTIMISED)
        # Optimising assertions triples their compile time and gains nothing.
        target_compile_options(test_${name} PRIVATE -O0)
    endif()
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    add_dependencies(test_${name} resources)
    add_dependencies(tests test_${name})
    add_test(NAME ${name} COMMAND test_${name} ${arg_ONLY} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

get_property(modules GLOBAL PROPERTY MAZEWARS_MODULES)
foreach(module IN LISTS modules)
    file(GLOB sources CONFIGURE_DEPENDS ${module}/*.cpp)
    set(only "")
    if(MAZEWARS_SANITIZE STREQUAL "thread")
        # TSan has nothing to say about the rest.
        set(only "[threads]")
        foreach(source IN LISTS sources)
            file(STRINGS ${source} tagged REGEX "\\[threads\\]")
            if(NOT tagged)
                list(REMOVE_ITEM sources ${source})
            endif()
        endforeach()
    endif()
    set(libraries mazewars_${module})
    if(module MATCHES "^(server|client|replay|ladder|screens)$")
        # These are tested in a SimulatedSession, with the real server and clients.
        list(APPEND libraries mazewars_bench)
    elseif(module STREQUAL "bots")
        list(APPEND libraries mazewars_sim)
    endif()
    if(sources)
        mazewars_test(${module} SOURCES ${sources} USES ${libraries} ONLY ${only})
    endif()
endforeach()

if(NOT MAZEWARS_SANITIZE STREQUAL "thread")
    # Each game mode keeps its tests in its own folder.
    file(GLOB sources CONFIGURE_DEPENDS modes/*.cpp ${PROJECT_SOURCE_DIR}/src/modes/*/test*.cpp)
    mazewars_test(modes SOURCES ${sources} USES mazewars_bench mazewars_hud)
    mazewars_test(simulation SOURCES simulation/simulation.cpp simulation/seeds.cpp
                  USES mazewars_harness OPTIMISED)
endif()

# The fuzz targets, as a test on their seeds and, in the preset `fuzz`, as a libFuzzer program.
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL
            fuzz/files.cpp fuzz/hostile_client.cpp fuzz/hostile_server.cpp fuzz/internet.cpp
            fuzz/stored.cpp fuzz/transport.cpp fuzz/typed_text.cpp fuzz/windows.cpp)
if(UNIX)
    target_sources(fuzz_targets PRIVATE fuzz/entry.cpp)
endif()
target_include_directories(fuzz_targets PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz_targets PUBLIC mazewars_screens mazewars_dedicated PRIVATE ZLIB::ZLIB)
target_compile_options(fuzz_targets PRIVATE -O0)
if(MAZEWARS_SANITIZE MATCHES "fuzzer")
    add_executable(fuzzer EXCLUDE_FROM_ALL)
    target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
    set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
elseif(NOT MAZEWARS_SANITIZE STREQUAL "thread")
    mazewars_test(fuzz SOURCES fuzz/seeds.cpp USES fuzz_targets)
endif()

# Run by hand: see docs/performance.md.
pkg_check_modules(enet QUIET IMPORTED_TARGET libenet)
if(enet_FOUND AND UNIX)
    add_executable(compare_enet EXCLUDE_FROM_ALL enet/comparison.cpp)
    target_include_directories(compare_enet PRIVATE .)
    target_link_libraries(compare_enet PRIVATE mazewars_net PkgConfig::enet)
    set_target_properties(compare_enet PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

# Never built: it shows the examples to clang-tidy and editors. tests/e2e builds them as a user would.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/net/*.cpp)
add_library(examples_net OBJECT EXCLUDE_FROM_ALL ${sources})
set_target_properties(examples_net PROPERTIES UNITY_BUILD OFF)
target_link_libraries(examples_net PRIVATE mazewars::net)
