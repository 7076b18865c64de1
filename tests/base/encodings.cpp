#include "mazewars/base/encodings.hpp"

#include "support/catch.hpp"

#include <string>
#include <string_view>

using namespace mazewars;
using namespace std::string_view_literals;

TEST_CASE("text is decoded as editors save it") {
    CHECK(decode_text({}).empty());
    CHECK(decode_text(bytes_of("\xef\xbb\xbfZoë")) == "Zoë");
    CHECK(decode_text(bytes_of("Zo\xeb \x80")) == "Zoë €");
    CHECK(decode_text(bytes_of("\xff\xfeZ\0\x3d\xd8\x00\xde"sv)) == "Z😀");
    CHECK(decode_text(bytes_of("\xfe\xff\0Z\xd8\x3d\xde\x00"sv)) == "Z😀");
    CHECK(decode_text(bytes_of("Z\0\xeb\0"sv)) == "Zë");
    CHECK(decode_text(bytes_of("\0Z\0\xeb"sv)) == "Zë");
}

TEST_CASE("what stands for no character is replaced, and the rest is read") {
    CHECK(decode_text(bytes_of("x\x81y")) == "x\ufffdy");
    CHECK(decode_text(bytes_of("\xff\xfe\x00\xdex\0\x3d\xd8y\0\x3d\xd8"sv)) ==
          "\ufffdx\ufffdy\ufffd");
    CHECK(decode_text(bytes_of("x\0y\0z"sv)) == "xy");
}
