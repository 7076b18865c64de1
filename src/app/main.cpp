#include "app/arguments.hpp"

int main(int count, char** words) {
    using namespace mazewars;
    app::CommandLine command_line(
        [](const app::CommonOptions&) -> Status { return fail("name a subcommand"); });
    return command_line.run(count, words);
}
