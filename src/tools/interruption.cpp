#include "mazewars/tools/interruption.hpp"

#include <atomic>
#include <csignal>

namespace mazewars::tools {
namespace {

std::atomic<bool> interruption_came = false;

void note_interruption(int signal) {
    interruption_came = true;
    // Windows forgets a handler once it has run.
    std::signal(signal, note_interruption);
}

} // namespace

void catch_interruptions() {
    std::signal(SIGINT, note_interruption);
    std::signal(SIGTERM, note_interruption);
#ifndef _WIN32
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
