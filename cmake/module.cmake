# mazewars_module(<name> [USES <module>...] [MODE_PART <part>] [EXPOSES <library>...]
#                 [HIDES <library>...])
#
# Makes the static library mazewars_<name> from src/<name>/. USES lists the modules whose headers
# it may include, which scripts/check_includes.py enforces. EXPOSES lists the libraries that its
# public headers name, and HIDES those that only its sources do. The files of each game mode whose
# names begin with MODE_PART belong to it too, and those in its folder browser/ only to
# the build of cmake/web.cmake.
function(mazewars_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;MODE_PART;EXPOSES;HIDES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/(main|browser/[^/]+)\\.cpp$")
    if(arg_MODE_PART)
        file(GLOB parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/modes/*/${arg_MODE_PART}*.cpp)
        list(APPEND sources ${parts})
    endif()
    list(TRANSFORM arg_USES PREPEND mazewars_)
    set_property(GLOBAL APPEND PROPERTY MAZEWARS_MODULES ${name})
    add_library(mazewars_${name} STATIC ${sources})
    target_include_directories(mazewars_${name}
        PUBLIC ${PROJECT_SOURCE_DIR}/include
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(mazewars_${name} PUBLIC ${arg_USES} ${arg_EXPOSES} PRIVATE ${arg_HIDES})
endfunction()
