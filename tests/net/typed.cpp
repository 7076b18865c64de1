#include "support/catch.hpp"
#include "support/typed_messages.hpp"

using namespace mazewars;
using namespace mazewars::test;

TEST_CASE("a typed message comes back as its own type, with every field") {
    CHECK((Post::decode(Post::encode(Knock{})) == Post::Any(Knock{})));
    CHECK((Post::decode(Post::encode(Parcel{})) == Post::Any(Parcel{})));
    CHECK((Post::decode(Post::encode(full_parcel())) == Post::Any(full_parcel())));
}

TEST_CASE("typed messages keep their layout") {
    const Parcel parcel{true, -2, Parcel::Size::Large, {1, 0}, {}, {"a"}};
    CHECK(Post::encode(parcel) == Bytes{2, 1,   255, 255, 255, 254, 1, 44, 63, 128, 0, 0,
                                        0, 0,   0,   0,   0,   0,   0, 0,  1,  0,   0, 0,
                                        1, 'a', 0,   0,   0,   0,   0, 0,  0,  0});
}

TEST_CASE("a typed message that is cut short, too long or of no type is refused") {
    Bytes bytes = Post::encode(full_parcel());
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        CHECK_FALSE(Post::decode(ByteView(bytes).first(size)).has_value());
    }
    bytes.push_back(0);
    CHECK_FALSE(Post::decode(bytes).has_value());
    CHECK_FALSE(Post::decode(Bytes{3}).has_value());
    CHECK_FALSE(Post::decode(Bytes{1, 255, 255, 255, 255}).has_value());
}

TEST_CASE("a typed message may nest only so deep") {
    Tree tree;
    for (int depth = 1; depth <= net::max_message_depth + 1; ++depth) {
        CHECK(Post::decode(Post::encode(tree)).has_value() == (depth <= net::max_message_depth));
        tree = Tree{std::vector<Tree>(1, tree)};
    }
}
