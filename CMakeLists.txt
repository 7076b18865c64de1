cmake_minimum_required(VERSION 3.25)
project(mazewars VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A networked first-person shooter, after the 1974 Maze War")

option(BUILD_TESTING "Define the test targets" ON)
option(MAZEWARS_WERROR "Treat warnings as errors" OFF)
option(MAZEWARS_HEADER_ONLY "Use only the headers of C++ libraries, as libc++ on Linux needs" OFF)
set(MAZEWARS_SANITIZE "" CACHE STRING "Sanitizers to build with, as given to -fsanitize=")

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/module.cmake)
include(cmake/resources.cmake)
if(WIN32)
    include(cmake/windows.cmake)
endif()

add_subdirectory(src)
include(cmake/install.cmake)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
