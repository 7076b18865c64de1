// What differs between systems in how a program starts, and in how its last words are seen.
#pragma once

#include <string>
#include <vector>

namespace mazewars::app {

/// Make one before anything else, and keep it until the end. It leaves no standard stream closed.
/// On Windows it joins the terminal that started the program, if one did, and asks for timers that
/// are fine enough for the tick.
class Process {
public:
    Process(int count, char** words);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// The command line in UTF-8, beginning with the program's name.
    [[nodiscard]] std::vector<const char*> words() const;

private:
    std::vector<std::string> words_;
#ifdef _WIN32
    /// The terminal's own, to be given back.
    unsigned code_page_ = 0;
#endif
};

/// Says why the program ends: on stderr, or in a box if it was started by a click on Windows.
void show_last_words(const std::string& text);

} // namespace mazewars::app
