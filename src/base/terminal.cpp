#include "mazewars/base/terminal.hpp"

#include <unistd.h>

#include <cerrno>
#include <string>
#include <tuple>

#ifdef _WIN32
#include <windows.h>
#endif

namespace mazewars {
namespace {

#ifdef _WIN32
/// A console takes letters outside ASCII reliably only as UTF-16. False for a file or a pipe.
bool write_to_console(int descriptor, std::string_view text) {
    std::wstring units(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    const int count = MultiByteToWideChar(CP_UTF8, 0, text.data(), size, units.data(), size);
    DWORD written = 0;
    return WriteConsoleW(reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)), units.data(), count,
                         &written, nullptr);
}
#endif

} // namespace

std::error_code try_write_to_terminal(std::FILE* stream, std::string_view text) {
    const int descriptor = fileno(stream);
#ifdef _WIN32
    if (descriptor < 0 || write_to_console(descriptor, text)) {
        return {};
    }
#endif
    while (!text.empty()) {
        const auto count = ::write(descriptor, text.data(), static_cast<unsigned>(text.size()));
        if (count < 0 && errno != EINTR) {
            return {errno, std::generic_category()};
        }
        text.remove_prefix(count < 0 ? 0 : static_cast<std::size_t>(count));
    }
    return {};
}

void write_to_terminal(std::FILE* stream, std::string_view text) {
    std::ignore = try_write_to_terminal(stream, text);
}

} // namespace mazewars
