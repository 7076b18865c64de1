# A project of its own, built against the installed library. See docs/library.md.
cmake_minimum_required(VERSION 3.25)
project(mazewars-net-examples LANGUAGES CXX)

find_package(mazewars-net 0.2 REQUIRED)

foreach(demo demo_server demo_client typed_demo_server typed_demo_client)
    add_executable(${demo} ${demo}.cpp)
    target_link_libraries(${demo} PRIVATE mazewars::net)
endforeach()
