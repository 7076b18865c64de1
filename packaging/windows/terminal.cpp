// mazewars.com, which a terminal prefers to mazewars.exe when `mazewars` is typed. A terminal does
// not wait for a windowed program, and would share the keyboard with it. This is a console program
// that runs mazewars.exe with the same arguments, waits for it, and ends with its status.

#include <windows.h>

#include <cstdio>
#include <cwchar>

namespace {

PROCESS_INFORMATION game{};

/// The game hears the same events, and decides when both programs end.
BOOL WINAPI outlast_the_game(DWORD /*event*/) {
    WaitForSingleObject(game.hProcess, INFINITE);
    return TRUE;
}

/// If this program is killed, the game goes with it.
void tie_to_this_program(HANDLE process) {
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, process);
}

} // namespace

int main() {
    constexpr DWORD longest_path = 32768;
    static wchar_t program[longest_path];
    const DWORD length = GetModuleFileNameW(nullptr, program, longest_path);
    std::wcscpy(program + length - std::wcslen(L"com"), L"exe");

    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                       .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    if (!CreateProcessW(program, GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                        &start, &game)) {
        std::fprintf(stderr,
                     "mazewars: cannot start mazewars.exe (Windows error %lu). "
                     "It must be in the same folder as mazewars.com.\n",
                     GetLastError());
        return 1;
    }
    tie_to_this_program(game.hProcess);
    SetConsoleCtrlHandler(outlast_the_game, TRUE);
    WaitForSingleObject(game.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(game.hProcess, &status);
    return static_cast<int>(status);
}
