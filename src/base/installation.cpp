#include "mazewars/base/installation.hpp"

#include <array>
#include <cstdlib>

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace mazewars {
namespace {

Path executable_path() {
#if defined(_WIN32)
    std::array<wchar_t, 32768> name{};
    GetModuleFileNameW(nullptr, name.data(), name.size());
    const Path link = name.data();
#elif defined(__APPLE__)
    std::array<char, 4096> name{};
    std::uint32_t size = name.size();
    _NSGetExecutablePath(name.data(), &size);
    const Path link = name.data();
#else
    const Path link = "/proc/self/exe";
#endif
    std::error_code ignored;
    return std::filesystem::canonical(link, ignored);
}

Path path_in_environment(const Path& variable) {
#ifdef _WIN32
    const wchar_t* value = _wgetenv(variable.c_str());
#else
    const char* value = std::getenv(variable.c_str());
#endif
    return value != nullptr ? Path(value) : Path();
}

} // namespace

std::string_view program_version() {
    return MAZEWARS_VERSION;
}

Path resource_folder() {
    const Path folder = executable_path().parent_path();
    const Path beside = folder / "share" / "mazewars";
    std::error_code ignored;
    return std::filesystem::is_directory(beside, ignored)
               ? beside
               : folder.parent_path() / "share" / "mazewars";
}

Path default_data_folder() {
#if defined(_WIN32)
    return path_in_environment("APPDATA") / "mazewars";
#elif defined(__APPLE__)
    return path_in_environment("HOME") / "Library" / "Application Support" / "mazewars";
#else
    const Path xdg = path_in_environment("XDG_DATA_HOME");
    return (xdg.is_absolute() ? xdg : path_in_environment("HOME") / ".local" / "share") /
           "mazewars";
#endif
}

} // namespace mazewars
