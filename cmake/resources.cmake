# Stages the levels and fonts in share/mazewars beside the executable, where the game looks.

set(MAZEWARS_RESOURCES ${PROJECT_BINARY_DIR}/share/mazewars)
set(MAZEWARS_FONT_DIRS "" CACHE STRING "More folders in which to look for Jura and JetBrains Mono")
set(staged_files "")

macro(mazewars_stage source destination)
    add_custom_command(OUTPUT ${MAZEWARS_RESOURCES}/${destination} DEPENDS ${source}
        COMMAND ${CMAKE_COMMAND} -E copy ${source} ${MAZEWARS_RESOURCES}/${destination}
        COMMENT "Staging ${destination}" VERBATIM)
    list(APPEND staged_files ${MAZEWARS_RESOURCES}/${destination})
endmacro()

file(GLOB levels CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} maps/*.maze)
foreach(level IN LISTS levels)
    mazewars_stage(${PROJECT_SOURCE_DIR}/${level} ${level})
endforeach()

foreach(font Jura-Medium.otf Jura-Bold.otf JetBrainsMono-Regular.ttf JetBrainsMono-Bold.ttf)
    cmake_path(GET font STEM stem)
    find_file(FONT_${stem} NAMES ${stem}.otf ${stem}.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
        PATHS ${MAZEWARS_FONT_DIRS} /usr/share/fonts $ENV{HOME}/.local/share/fonts
              $ENV{HOME}/Library/Fonts /Library/Fonts
        PATH_SUFFIXES opentype/jura truetype/jetbrains-mono OTF TTF)
    mazewars_stage(${FONT_${stem}} fonts/${font})
endforeach()

foreach(package fonts-jura fonts-jetbrains-mono)
    if(EXISTS /usr/share/doc/${package}/copyright)
        mazewars_stage(/usr/share/doc/${package}/copyright fonts/${package}.LICENSE)
    endif()
endforeach()

add_custom_target(resources DEPENDS ${staged_files})
