# Stages the levels, challenges, fonts and the browser's page in share/mazewars beside the
# executable, where the game looks.

set(MAZEWARS_RESOURCES ${PROJECT_BINARY_DIR}/share/mazewars)
set(MAZEWARS_FONT_DIRS "" CACHE STRING "Folders with Jura and JetBrains Mono, tried first")
set(staged_files "")

macro(mazewars_stage source destination)
    add_custom_command(OUTPUT ${MAZEWARS_RESOURCES}/${destination} DEPENDS ${source}
        COMMAND ${CMAKE_COMMAND} -E copy ${source} ${MAZEWARS_RESOURCES}/${destination}
        COMMENT "Staging ${destination}" VERBATIM)
    list(APPEND staged_files ${MAZEWARS_RESOURCES}/${destination})
endmacro()

file(GLOB levels CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} maps/*.maze challenges/*.toml)
foreach(level IN LISTS levels)
    mazewars_stage(${PROJECT_SOURCE_DIR}/${level} ${level})
endforeach()

# The fonts are copied so that packages carry them. Without one, the game takes the system's nearest.
find_program(FC_LIST fc-list NO_CMAKE_FIND_ROOT_PATH)
foreach(font Jura-Medium.otf Jura-Bold.otf JetBrainsMono-Regular.ttf JetBrainsMono-Bold.ttf)
    cmake_path(GET font STEM name)
    find_file(found NAMES ${name}.otf ${name}.ttf PATHS ${MAZEWARS_FONT_DIRS}
              NO_CACHE NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    if(NOT found AND FC_LIST)
        # Index 0 leaves out the weights of a variable font, which share one file.
        execute_process(COMMAND ${FC_LIST} --format "%{file};" :postscriptname=${name}:index=0
                        OUTPUT_VARIABLE found)
        list(FILTER found INCLUDE REGEX "\\.[ot]tf$")
    endif()
    if(found)
        list(GET found 0 found)
        mazewars_stage(${found} fonts/${font})
    else()
        message(NOTICE "${name} is not installed as a file of its own, so it will not be packaged")
    endif()
    unset(found)
endforeach()

foreach(package fonts-jura fonts-jetbrains-mono)
    if(EXISTS /usr/share/doc/${package}/copyright)
        mazewars_stage(/usr/share/doc/${package}/copyright fonts/${package}.LICENSE)
    endif()
endforeach()

# The page is staged if scripts/web.sh has built it. Windows has no gateway to serve it.
set(page ${PROJECT_SOURCE_DIR}/build/web/page)
if(NOT EMSCRIPTEN AND NOT WIN32)
    file(GLOB_RECURSE page_files CONFIGURE_DEPENDS RELATIVE ${page} ${page}/*)
    foreach(file IN LISTS page_files)
        mazewars_stage(${page}/${file} web/${file})
    endforeach()
endif()

add_custom_target(resources DEPENDS ${staged_files})
