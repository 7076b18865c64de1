// SDL's objects as owning pointers.
#pragma once

#include <SDL.h>

#include <memory>

namespace mazewars::platform {

template <auto Destroy>
struct Destroyer {
    template <typename Object>
    void operator()(Object* object) const {
        Destroy(object);
    }
};

template <typename Object, auto Destroy>
using Owned = std::unique_ptr<Object, Destroyer<Destroy>>;

using OwnedSurface = Owned<SDL_Surface, SDL_FreeSurface>;
using OwnedText = Owned<char, SDL_free>;

} // namespace mazewars::platform
