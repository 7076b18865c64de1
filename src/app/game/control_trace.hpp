#pragma once

#include "mazewars/screens/screen.hpp"

#include <string>

namespace mazewars::app {

/// With MAZEWARS_TRACE set, writes a line of JSON to stdout whenever the window shows something
/// new: the screen, its text, and where its controls are. Tests use it to click by name.
class ControlTrace {
public:
    ControlTrace();

    /// So that a test can tell when its input has been acted on.
    void count(const ui::Input& input);
    void write(const screens::Screen& top, const ui::DrawList& list);

private:
    bool enabled_;
    int releases_ = 0;
    std::string last_;
};

} // namespace mazewars::app
