# The modules and the arrows between them; docs/architecture.md says what each holds.

mazewars_module(base      EXPOSES ${fmt} Threads::Threads
                          HIDES PkgConfig::utf8proc PNG::PNG ${spdlog}
                                $<TARGET_NAME_IF_EXISTS:Iconv::Iconv>)
mazewars_module(maze      USES base HIDES nlohmann_json::nlohmann_json pugixml::pugixml)
mazewars_module(rules     USES maze MODE_PART spec)
mazewars_module(sim       USES rules MODE_PART rules)
mazewars_module(bots      USES rules MODE_PART bot)
mazewars_module(net       USES base HIDES asio::asio PkgConfig::sodium)
mazewars_module(online    USES net HIDES port_mapping ZLIB::ZLIB)
mazewars_module(protocol  USES rules HIDES cereal::cereal ZLIB::ZLIB)
mazewars_module(replay    USES protocol HIDES ZLIB::ZLIB)
mazewars_module(gateway   USES net HIDES $<TARGET_NAME_IF_EXISTS:PkgConfig::websockets>)
mazewars_module(server    USES sim bots gateway online protocol replay)
mazewars_module(client    USES online protocol EXPOSES glm::glm)
mazewars_module(editor    USES maze)
mazewars_module(render    USES rules EXPOSES glm::glm HIDES PkgConfig::highway)
mazewars_module(ui        USES base)
mazewars_module(audio     USES rules EXPOSES glm::glm)
mazewars_module(profile   USES rules HIDES tomlplusplus::tomlplusplus)
mazewars_module(ladder    USES profile client)
mazewars_module(platform  USES ui audio HIDES PkgConfig::sdl PkgConfig::fribidi
                                              $<TARGET_NAME_IF_EXISTS:PkgConfig::fontconfig>)
mazewars_module(hud       USES ui render audio client profile MODE_PART hud)
mazewars_module(screens   USES hud editor replay ladder)
mazewars_module(harness   USES server client)
mazewars_module(tools     USES harness EXPOSES nlohmann_json::nlohmann_json)
mazewars_module(dedicated USES tools HIDES tomlplusplus::tomlplusplus)
mazewars_module(bench     USES tools render ladder MODE_PART bench)
mazewars_module(app       USES platform screens dedicated bench HIDES CLI11::CLI11)

target_compile_definitions(mazewars_base PRIVATE MAZEWARS_VERSION="${PROJECT_VERSION}")
if(websockets_FOUND)
    target_compile_definitions(mazewars_gateway PRIVATE MAZEWARS_HAS_LIBWEBSOCKETS)
endif()

# Highway reads kernels.cpp once for each instruction set, so it cannot share a unit. Fusing a
# multiply with an add would round differently on the instruction sets that can.
set_source_files_properties(render/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(mazewars_render PRIVATE -ffp-contract=off -fno-math-errno)
if(MAZEWARS_SANITIZE)
    set_source_files_properties(render/kernels.cpp PROPERTIES COMPILE_DEFINITIONS MAZEWARS_SANITIZED)
endif()

# Optimising instrumented code is most of a sanitizer's build. The tests spend little time in these.
if(MAZEWARS_SANITIZE AND NOT MAZEWARS_SANITIZE MATCHES "fuzzer")
    set(unhurried editor profile platform screens tools dedicated app)
    if(MAZEWARS_SANITIZE STREQUAL "thread")
        list(APPEND unhurried sim bots protocol replay server client ui hud harness bench)
    endif()
    foreach(module IN LISTS unhurried)
        target_compile_options(mazewars_${module} PRIVATE -O0)
    endforeach()
endif()

# Never built: it gives clang-tidy and editors the sources of cmake/web.cmake, with no Emscripten.
file(GLOB browser_sources CONFIGURE_DEPENDS */browser/*.cpp)
add_library(browser_sources OBJECT EXCLUDE_FROM_ALL ${browser_sources})
set_target_properties(browser_sources PROPERTIES UNITY_BUILD OFF)
target_include_directories(browser_sources PRIVATE .)
target_link_libraries(browser_sources PRIVATE mazewars_app PkgConfig::sdl)

add_executable(mazewars app/main.cpp)
target_include_directories(mazewars PRIVATE .)
target_link_libraries(mazewars PRIVATE mazewars_app)
set_target_properties(mazewars PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(mazewars resources)
if(WIN32)
    mazewars_windows_program(mazewars)
endif()
