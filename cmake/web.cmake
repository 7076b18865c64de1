# The guest's page: the client in WebAssembly, which scripts/web.sh builds. A module's folder
# browser/ stands in for its desktop files, with the JavaScript that they call.

set(libraries ${PROJECT_SOURCE_DIR}/build/foreign/web)
include_directories(include src)
include_directories(SYSTEM ${libraries}/include ${libraries}/include/SDL2)
add_compile_definitions(FMT_HEADER_ONLY)
# Counters of 64 bits index containers, whose sizes have 32 here. The native builds check shadowing.
add_compile_options(-msimd128 -fwasm-exceptions -Wno-shorten-64-to-32 -Wno-shadow)
add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sSTACK_SIZE=8MB)
# Linking at a higher level runs Binaryen, and conda-forge's is too old for its Emscripten.
add_link_options(-O1 -Wno-version-check)
# By their paths: Emscripten takes -lSDL2 as a wish for its own copy, which it would download.
file(GLOB archives ${libraries}/lib/*.a)
link_libraries(${archives})

# web_module(<name> [MODE_PART <part>] [ONLY <pattern> | WITHOUT <pattern>])
# A pattern is of a source's path within its module, with no ".cpp". A file of browser/ replaces
# the one of its name unasked.
function(web_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "MODE_PART;ONLY;WITHOUT" "")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
    file(GLOB own CONFIGURE_DEPENDS src/${name}/browser/*.cpp)
    foreach(source IN LISTS own)
        cmake_path(GET source FILENAME file)
        list(FILTER sources EXCLUDE REGEX "/${file}$")
    endforeach()
    if(arg_ONLY)
        list(FILTER sources INCLUDE REGEX "/src/${name}/(${arg_ONLY})\\.cpp$")
    elseif(arg_WITHOUT)
        list(FILTER sources EXCLUDE REGEX "/src/${name}/(${arg_WITHOUT})\\.cpp$")
    endif()
    if(arg_MODE_PART)
        file(GLOB parts CONFIGURE_DEPENDS src/modes/*/${arg_MODE_PART}*.cpp)
        list(APPEND sources ${parts})
    endif()
    list(FILTER own EXCLUDE REGEX "/main\\.cpp$")
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources} ${own})
endfunction()

set(desktop_only "challenges|desktop|launch|own_server|server_search")
web_module(base)
web_module(maze)
web_module(rules    MODE_PART spec)
web_module(net      WITHOUT "datagram_io|interfaces|resolution|udp_.*")
web_module(online   ONLY "invite|port_mapper|reachability")
web_module(protocol)
web_module(replay)
web_module(client   WITHOUT "discovery|query")
web_module(render)
web_module(ui)
web_module(audio)
web_module(profile)
web_module(ladder)
web_module(platform ONLY "event_pump|speakers|typefaces")
web_module(hud      MODE_PART hud)
web_module(screens  WITHOUT "editor/.*")
web_module(app      WITHOUT "[a-z_]+|commands/.*|game/(${desktop_only})")
# These four are for the programs that Node.js runs.
web_module(sim      MODE_PART rules)
web_module(bots     MODE_PART bot)
web_module(server   ONLY "match")
web_module(bench    ONLY "bot_match|seeded_match|render_.*")

target_compile_definitions(base PRIVATE MAZEWARS_VERSION="${PROJECT_VERSION}")
set_source_files_properties(src/render/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(render PRIVATE -ffp-contract=off -fno-math-errno)
# Most of the download is code that takes little of a frame's time.
foreach(module IN ITEMS maze protocol replay profile ladder screens app)
    target_compile_options(${module} PRIVATE -Os)
endforeach()

add_executable(mazewars src/app/browser/main.cpp)
target_link_libraries(mazewars PRIVATE app screens hud platform ladder profile audio ui render
                      client replay protocol online net rules maze base)
file(GLOB scripts CONFIGURE_DEPENDS src/*/browser/*.js)
set_target_properties(mazewars PROPERTIES LINK_DEPENDS "${scripts};${staged_files}")
list(TRANSFORM scripts PREPEND --js-library=)
add_dependencies(mazewars resources)
target_link_options(mazewars PRIVATE ${scripts} -lidbfs.js
    -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createGame -sINVOKE_RUN=0 -sDYNAMIC_EXECUTION=0
    -sEXPORTED_RUNTIME_METHODS=callMain,ENV,FS,IDBFS
    --embed-file=${MAZEWARS_RESOURCES}/fonts@/share/mazewars/fonts
    --embed-file=${MAZEWARS_RESOURCES}/maps@/share/mazewars/maps)

# For Node.js: `bench hash` and `bench render`, and a test of the SIMD loops.
add_executable(mazewars-bench EXCLUDE_FROM_ALL src/bench/browser/main.cpp)
add_executable(test_kernels EXCLUDE_FROM_ALL tests/browser/kernels.cpp)
foreach(program IN ITEMS mazewars-bench test_kernels)
    target_link_libraries(${program} PRIVATE bench server sim bots render rules maze base)
    target_link_options(${program} PRIVATE -sENVIRONMENT=node -sEXIT_RUNTIME)
endforeach()
