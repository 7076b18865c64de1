# `cmake --install` and CPack. The program finds share/mazewars from its own place, so the tree can
# be moved.

include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME game)
set(MAZEWARS_MAINTAINER "Maze Wars <mazewars@example.invalid>" CACHE STRING
    "Whom the .deb names as its maintainer")

# Installs Debian's notice of each package, where the system has one.
function(mazewars_install_licences)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "OF;WITH")
    foreach(package IN LISTS arg_OF)
        file(REAL_PATH ${CMAKE_SYSROOT}/usr/share/doc/${package}/copyright notice)
        if(EXISTS ${notice})
            install(FILES ${notice} DESTINATION ${documents}/licences RENAME ${package}.txt
                    ${arg_WITH})
        endif()
    endforeach()
endfunction()

if(WIN32)
    set(documents .)
    install(TARGETS mazewars terminal RUNTIME DESTINATION .)
    if(MAZEWARS_WINDOWS_LIBRARIES)
        install(DIRECTORY ${MAZEWARS_WINDOWS_LIBRARIES}/licences DESTINATION .
                PATTERN catch2.txt EXCLUDE)
    endif()
    mazewars_install_licences(OF mingw-w64-common gcc-mingw-w64-base)
else()
    set(documents ${CMAKE_INSTALL_DOCDIR})
    install(TARGETS mazewars RUNTIME DESTINATION bin)
    mazewars_install_licences(OF libasio-dev libcereal-dev libcli11-dev libglm-dev
                                 libtomlplusplus-dev nlohmann-json3-dev)

    set(manual ${PROJECT_BINARY_DIR}/mazewars.6)
    configure_file(packaging/mazewars.6.in ${manual} @ONLY)
    execute_process(COMMAND gzip -9 --no-name --keep --force ${manual} COMMAND_ERROR_IS_FATAL ANY)
    install(FILES ${manual}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
endif()

foreach(file IN LISTS staged_files)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_BINARY_DIR})
    install(FILES ${file} DESTINATION ${folder})
endforeach()
install(FILES README.md CHANGELOG.md CONTRIBUTING.md DESTINATION ${documents} OPTIONAL)
install(FILES packaging/copyright DESTINATION ${documents})
install(DIRECTORY config docs DESTINATION ${documents})

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    install(FILES packaging/linux/mazewars.desktop DESTINATION share/applications)
    install(FILES packaging/linux/org.mazewars.mazewars.metainfo.xml DESTINATION share/metainfo)
    install(FILES assets/mazewars.svg DESTINATION share/icons/hicolor/scalable/apps)
    install(FILES packaging/mazewars@.service packaging/mazewars@.socket
                  packaging/mazewars-rendezvous.service
            DESTINATION lib/systemd/system)

    # The tarball alone carries the libraries whose versions differ from one distribution to the
    # next. SDL, libpng, fontconfig and FriBidi are the system's own.
    set(only_carried COMPONENT carried EXCLUDE_FROM_ALL)
    set_target_properties(mazewars PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/mazewars")
    foreach(library fmt hwy miniupnpc natpmp pugixml sodium spdlog tomlplusplus utf8proc websockets)
        find_library(CARRIED_${library} ${library})
        mark_as_advanced(CARRIED_${library})
        if(CARRIED_${library} MATCHES "\\.so$")
            # The loader asks for a versioned name, which the plain name need not link to.
            file(GLOB versions ${CARRIED_${library}}.*)
            install(FILES ${versions} DESTINATION lib/mazewars ${only_carried})
        endif()
        mazewars_install_licences(OF lib${library}-dev WITH ${only_carried})
    endforeach()
endif()

if(WIN32)
    set(CPACK_GENERATOR ZIP)
elseif(EXISTS /etc/debian_version AND NOT CMAKE_CROSSCOMPILING)
    # dpkg-shlibdeps can name the dependencies only from the libraries that are installed.
    set(CPACK_GENERATOR DEB TGZ)
else()
    set(CPACK_GENERATOR TGZ)
endif()
string(TOLOWER mazewars-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
       CPACK_PACKAGE_FILE_NAME)
# The packages are for players, and leave out the component `net`.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} mazewars game /)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/packaging/generators.cmake)
set(CPACK_PACKAGE_CONTACT ${MAZEWARS_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "networked first-person shooter, after the 1974 Maze War")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For the letters that the game's own fonts lack.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, fonts-noto-color-emoji")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS fonts-noto-cjk)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "\
Hunt other players through a maze, as a Sphere that shrinks and speeds away or
as a Cube that passes for a wall. It has deathmatch, capture the flag, hide and
seek, and a siege with tanks. Friends join on a local network, by an invite or
from a browser. Bots, a level editor and a dedicated server come with it.")
include(CPack)
