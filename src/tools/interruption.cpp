#include "mazewars/tools/interruption.hpp"

#include <atomic>
#include <csignal>

#ifdef _WIN32
#include <windows.h>
#endif

namespace mazewars::tools {
namespace {

std::atomic<bool> interruption_came = false;

#ifdef _WIN32

/// Runs on a thread of its own, for Ctrl+C, Ctrl+Break and the closing of the console.
BOOL WINAPI note_interruption(DWORD event) {
    interruption_came = true;
    if (event == CTRL_CLOSE_EVENT) {
        // The program is killed when this returns, or after five seconds. It uses them to finish.
        Sleep(INFINITE);
    }
    return TRUE;
}

#else

void note_interruption(int /*signal*/) {
    interruption_came = true;
}

#endif

} // namespace

void catch_interruptions() {
#ifdef _WIN32
    SetConsoleCtrlHandler(note_interruption, TRUE);
#else
    std::signal(SIGINT, note_interruption);
    std::signal(SIGTERM, note_interruption);
    // Under nohup it is ignored, and stays so.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        std::signal(SIGHUP, note_interruption);
    }
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGTTIN, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

bool interrupted() {
    return interruption_came;
}

} // namespace mazewars::tools
