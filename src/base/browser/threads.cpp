#include "mazewars/base/threads.hpp"

namespace mazewars {

bool has_threads() {
    return false;
}

} // namespace mazewars
