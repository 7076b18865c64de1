#include "app/process.hpp"

#include "mazewars/base/files.hpp"
#include "mazewars/base/terminal.hpp"

#include <cstdio>

#ifdef _WIN32
// clang-format off: windows.h must come first
#include <windows.h>
#include <io.h>
#include <shellapi.h>
#include <timeapi.h>
// clang-format on
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace mazewars::app {

#ifdef _WIN32

namespace {

/// By default a sleep is rounded up to 15.6 ms, which is half a tick.
constexpr UINT timer_period_ms = 1;

bool stderr_is_unread = false;

/// Whether whoever started the program gave it a file, a pipe or NUL for that stream.
bool is_redirected(HANDLE handle) {
    DWORD console_mode = 0;
    return handle != nullptr && handle != INVALID_HANDLE_VALUE &&
           GetFileType(handle) != FILE_TYPE_UNKNOWN && !GetConsoleMode(handle, &console_mode);
}

/// A windowed program starts with no console, which is what keeps one from opening at a click.
void join_parents_console() {
    struct Stream {
        std::FILE* file;
        DWORD name;
        const char* console;
        HANDLE inherited = GetStdHandle(name);
    };
    const Stream streams[] = {{stdin, STD_INPUT_HANDLE, "CONIN$"},
                              {stdout, STD_OUTPUT_HANDLE, "CONOUT$"},
                              {stderr, STD_ERROR_HANDLE, "CONOUT$"}};
    // Access is denied to a program that has a console already.
    const bool joined =
        AttachConsole(ATTACH_PARENT_PROCESS) || GetLastError() == ERROR_ACCESS_DENIED;
    stderr_is_unread = !joined && !is_redirected(streams[2].inherited);
    for (const Stream& stream : streams) {
        if (is_redirected(stream.inherited)) {
            SetStdHandle(stream.name, stream.inherited);
        } else if (std::freopen(joined ? stream.console : "NUL", "r+", stream.file) != nullptr) {
            SetStdHandle(stream.name,
                         reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream.file))));
        }
    }
    std::setvbuf(stderr, nullptr, _IONBF, 0);
}

void ask_for_fine_timers() {
    timeBeginPeriod(timer_period_ms);
    // Windows 11 ignores that wish while no window is in view, as with a server, unless told not
    // to.
    constexpr ULONG ignore_timer_resolution = 4;
    PROCESS_POWER_THROTTLING_STATE throttling{.Version = PROCESS_POWER_THROTTLING_CURRENT_VERSION,
                                              .ControlMask = ignore_timer_resolution,
                                              .StateMask = 0};
    SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &throttling,
                          sizeof throttling);
}

std::string utf8_of(const wchar_t* text) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, nullptr, 0, nullptr, nullptr);
    std::vector<char> utf8(static_cast<std::size_t>(size) + 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, utf8.data(), size, nullptr, nullptr);
    return utf8.data();
}

} // namespace

// What `main` is given has passed through the system's code page, which may lack some letters.
Process::Process(int /*count*/, char** /*words*/) {
    join_parents_console();
    code_page_ = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    ask_for_fine_timers();

    int count = 0;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int place = 0; place < count; ++place) {
        words_.push_back(utf8_of(words[place]));
    }
    LocalFree(words);
}

Process::~Process() {
    std::fflush(stdout);
    timeEndPeriod(timer_period_ms);
    SetConsoleOutputCP(code_page_);
}

#else

Process::Process(int count, char** words) : words_(words, words + count) {
    // A standard stream that was closed would give its number to the next file or socket opened,
    // and the console would then read packets, or the log write into a file.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDWR);
        }
    }
}

Process::~Process() = default;

#endif

std::vector<const char*> Process::words() const {
    std::vector<const char*> words;
    words.reserve(words_.size());
    for (const std::string& word : words_) {
        words.push_back(word.c_str());
    }
    return words;
}

void show_last_words(const std::string& text) {
#ifdef _WIN32
    if (stderr_is_unread) {
        MessageBoxW(nullptr, path_from(text).c_str(), L"Maze Wars", MB_ICONERROR);
    }
#endif
    write_to_terminal(stderr, "mazewars: " + text + '\n');
}

} // namespace mazewars::app
