#include "mazewars/base/threads.hpp"

namespace mazewars {

bool has_threads() {
    return true;
}

} // namespace mazewars
