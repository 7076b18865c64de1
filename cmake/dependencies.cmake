# What the game needs beyond net_dependencies.cmake. Every library comes from the system;
# scripts/setup.sh installs them.

find_package(cereal REQUIRED)
find_package(CLI11 REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(spdlog REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)

set(spdlog spdlog::spdlog)
if(MAZEWARS_HEADER_ONLY)
    set(spdlog spdlog::spdlog_header_only)
    set_property(TARGET ${spdlog} PROPERTY INTERFACE_LINK_LIBRARIES ${fmt})
endif()

if(NOT WIN32)
    find_package(Iconv REQUIRED)
    pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
endif()
pkg_check_modules(fribidi REQUIRED IMPORTED_TARGET fribidi>=1)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2>=2.24 SDL2_ttf>=2.20 SDL2_mixer)
# Without it the game is whole, but for letting browsers join.
pkg_check_modules(websockets IMPORTED_TARGET libwebsockets>=4.1)

# Debian gives libnatpmp no pkg-config file, so both libraries are found by their own files.
add_library(port_mapping INTERFACE IMPORTED)
find_path(MINIUPNPC_INCLUDE_DIR miniupnpc/miniupnpc.h REQUIRED)
find_library(MINIUPNPC_LIBRARY miniupnpc REQUIRED)
target_include_directories(port_mapping INTERFACE ${MINIUPNPC_INCLUDE_DIR})
target_link_libraries(port_mapping INTERFACE ${MINIUPNPC_LIBRARY})
if(WIN32)
    # Windows has UPnP alone.
    target_compile_definitions(port_mapping INTERFACE MINIUPNP_STATICLIB)
    target_link_libraries(port_mapping INTERFACE ws2_32 iphlpapi)
else()
    find_path(NATPMP_INCLUDE_DIR natpmp.h REQUIRED)
    find_library(NATPMP_LIBRARY natpmp REQUIRED)
    target_include_directories(port_mapping INTERFACE ${NATPMP_INCLUDE_DIR})
    target_compile_definitions(port_mapping INTERFACE MAZEWARS_NATPMP)
    target_link_libraries(port_mapping INTERFACE ${NATPMP_LIBRARY})
endif()
