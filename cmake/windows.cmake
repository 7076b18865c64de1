# What Windows needs beyond the other systems. Include it after the dependencies.

enable_language(RC)

add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX NOGDI SDL_MAIN_HANDLED)
# A unit of a whole module has more sections than the ordinary object format can number.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC spills AVX registers to a stack that it cannot align on Windows (GCC bug 54412).
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-muse-unaligned-vector-move>)
endif()
# Threads get the 8 MiB of stack that they have on Linux.
add_link_options(LINKER:--stack,8388608)

target_link_libraries(asio::asio INTERFACE ws2_32 mswsock iphlpapi)

# The program has its own `main`, and decides for itself whether it is windowed.
foreach(property COMPILE_OPTIONS LINK_OPTIONS LINK_LIBRARIES)
    get_property(values TARGET PkgConfig::sdl PROPERTY INTERFACE_${property})
    list(FILTER values EXCLUDE REGEX "SDL_main|SDL2main|mingw32\\.a$|^mingw32$|-mwindows")
    set_property(TARGET PkgConfig::sdl PROPERTY INTERFACE_${property} ${values})
endforeach()
target_link_libraries(PkgConfig::sdl INTERFACE winmm)

# Makes `target` a windowed program with an icon and a manifest, and puts mazewars.com beside it.
function(mazewars_windows_program target)
    set(folder ${PROJECT_SOURCE_DIR}/packaging/windows)
    configure_file(${folder}/mazewars.rc.in mazewars.rc @ONLY)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/mazewars.rc PROPERTIES
        OBJECT_DEPENDS "${folder}/mazewars.manifest;${PROJECT_SOURCE_DIR}/assets/mazewars.ico")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/mazewars.rc)
    set_target_properties(${target} PROPERTIES WIN32_EXECUTABLE ON)

    add_executable(terminal ${folder}/terminal.cpp)
    set_target_properties(terminal PROPERTIES OUTPUT_NAME ${target} SUFFIX .com
        ARCHIVE_OUTPUT_NAME terminal RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    add_dependencies(${target} terminal)
endfunction()
