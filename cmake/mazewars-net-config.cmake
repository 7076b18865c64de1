# Installed, for find_package(mazewars-net). The library is static, so its users link what it uses.

include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(PkgConfig)
find_dependency(Threads)
pkg_check_modules(sodium QUIET IMPORTED_TARGET libsodium)
pkg_check_modules(utf8proc QUIET IMPORTED_TARGET libutf8proc)
if(NOT sodium_FOUND OR NOT utf8proc_FOUND)
    set(mazewars-net_FOUND FALSE)
    set(mazewars-net_NOT_FOUND_MESSAGE "It needs the development files of libsodium and utf8proc.")
    return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/mazewars-net-targets.cmake)
