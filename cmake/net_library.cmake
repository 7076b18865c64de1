# The transport as a library for other programs: the CMake package mazewars-net, with the target
# mazewars::net. Its install component is `net`. docs/library.md is its manual.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# These are a promise to users. They may include no header of ours that is not among them.
set(net_headers base/bytes base/result base/time
                net/address net/endpoint net/identity net/transport net/typed net/udp_endpoint)
list(TRANSFORM net_headers REPLACE ".+" "include/mazewars/\\0.hpp")

add_library(mazewars-net STATIC src/base/files.cpp src/base/random.cpp src/base/text.cpp)
if(TARGET mazewars_net)
    # The very objects that the game runs. Whoever has built the game can install them.
    set_target_properties(mazewars_net PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_sources(mazewars-net PRIVATE $<TARGET_OBJECTS:mazewars_net>)
    add_dependencies(mazewars mazewars-net)
else()
    if(WIN32)
        add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX NOGDI)
    endif()
    file(GLOB sources CONFIGURE_DEPENDS src/net/*.cpp)
    target_sources(mazewars-net PRIVATE ${sources})
endif()
target_sources(mazewars-net PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${net_headers})
target_include_directories(mazewars-net PRIVATE src)
target_compile_features(mazewars-net PUBLIC cxx_std_20)
target_link_libraries(mazewars-net
    PUBLIC ${fmt}
    PRIVATE $<BUILD_INTERFACE:asio::asio> PkgConfig::sodium PkgConfig::utf8proc Threads::Threads
            "$<$<PLATFORM_ID:Windows>:ws2_32;mswsock;iphlpapi>")
set_target_properties(mazewars-net PROPERTIES EXPORT_NAME net POSITION_INDEPENDENT_CODE ON)
add_library(mazewars::net ALIAS mazewars-net)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/mazewars-net)
write_basic_package_version_file(mazewars-net-config-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS mazewars-net EXPORT mazewars-net-targets
        ARCHIVE COMPONENT net
        FILE_SET HEADERS COMPONENT net
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT mazewars-net-targets NAMESPACE mazewars:: DESTINATION ${package} COMPONENT net)
install(FILES cmake/mazewars-net-config.cmake
              ${PROJECT_BINARY_DIR}/mazewars-net-config-version.cmake
        DESTINATION ${package} COMPONENT net)
