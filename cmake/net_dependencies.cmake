# What the transport needs, with the game or without it.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

find_package(fmt REQUIRED)
set(fmt fmt::fmt)
if(MAZEWARS_HEADER_ONLY)
    set(fmt fmt::fmt-header-only)
endif()

pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
add_library(asio::asio INTERFACE IMPORTED)
target_include_directories(asio::asio INTERFACE ${ASIO_INCLUDE_DIR})
target_compile_definitions(asio::asio INTERFACE ASIO_NO_DEPRECATED ASIO_STANDALONE)
target_link_libraries(asio::asio INTERFACE Threads::Threads)
if(WIN32)
    target_link_libraries(asio::asio INTERFACE ws2_32 mswsock iphlpapi)
endif()
if(MAZEWARS_SANITIZE STREQUAL "thread" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # TSan cannot follow the fences in asio's asynchronous calls, which are compiled but never made.
    target_compile_options(asio::asio INTERFACE -Wno-tsan)
endif()
