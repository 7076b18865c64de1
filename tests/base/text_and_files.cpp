#include "mazewars/base/bounded_queue.hpp"
#include "mazewars/base/files.hpp"
#include "mazewars/base/png.hpp"
#include "mazewars/base/text.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

#include <numeric>
#include <thread>

using namespace mazewars;
namespace fs = std::filesystem;

TEST_CASE("malformed UTF-8 is noticed and replaced") {
    CHECK(is_utf8("Zoë 迷路"));
    for (const char* bad : {"\xff", "\xc0\xaf", "\xed\xa0\x80", "\xe8\xbf"}) {
        CHECK_FALSE(is_utf8(bad));
        CHECK(is_utf8(printable(bad)));
    }
}

TEST_CASE("printable text cannot act on a terminal or on its neighbours") {
    CHECK(printable("a\tb\nc") == "a b c");
    CHECK(printable("\x1b[2J") == "\uFFFD[2J");
    CHECK(printable(from_code_points(U"a\x202Ex")) == "a\uFFFDx");
}

TEST_CASE("text is cut between characters, never inside one") {
    CHECK(truncated("aé", 2) == "a");
    CHECK(truncated("ae\u0301", 3) == "a");
    CHECK(truncated("ae\u0301", 4) == "ae\u0301");
    CHECK(character_boundaries("e\u0301x") == std::vector<std::size_t>{0, 3, 4});
}

TEST_CASE("case and the way that accents are written do not tell texts apart") {
    CHECK(fold_case("ÉCOLE") == fold_case("e\u0301cole"));
    CHECK(composed("Ａﬁe\u0301") == "Afié");
}

TEST_CASE("a whole number is digits alone, and fits its type") {
    CHECK(whole_number("042") == 42);
    CHECK(whole_number<std::uint16_t>("65535") == 65'535);
    CHECK_FALSE(whole_number<std::uint16_t>("65536"));
    for (const char* other : {"", "-1", "+1", " 1", "1 ", "1.0", "0x1", "99999999999"}) {
        CHECK_FALSE(whole_number(other));
    }
}

TEST_CASE("a file is written whole, in a folder made for it, with no draft left over") {
    const test::ScratchFolder folder;
    const Path file = folder / path_from("new földer/a.txt");
    REQUIRE(write_file(file, bytes_of("one")).ok());
    REQUIRE(write_file(file, bytes_of("two")).ok());
    REQUIRE(append_file(file, bytes_of("!")).ok());
    CHECK(text_of(*read_file(file, 4)) == "two!");
    CHECK(std::distance(fs::directory_iterator(file.parent_path()), {}) == 1);
}

TEST_CASE("a write clears away a crash's old draft, but no fresh one and no other file") {
    const test::ScratchFolder folder;
    const auto leave = [&](const char* name, int hours_ago) {
        REQUIRE(append_file(folder / name, bytes_of("half")).ok());
        fs::last_write_time(folder / name,
                            fs::file_time_type::clock::now() - std::chrono::hours(hours_ago));
    };
    leave(".mazewars-1f.tmp", 25);
    leave(".mazewars-2f.tmp", 23);
    leave(".mazewars-notes.txt", 25);
    leave("mine.tmp", 25);
    REQUIRE(write_file(folder / "a.txt", bytes_of("one")).ok());
    CHECK_FALSE(fs::exists(folder / ".mazewars-1f.tmp"));
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 4);
}

TEST_CASE("of two who create a file, the first has their way") {
    const test::ScratchFolder folder;
    REQUIRE(create_file(folder / "key", bytes_of("first"), Readers::OwnerOnly).ok());
    REQUIRE(create_file(folder / "key", bytes_of("second"), Readers::OwnerOnly).ok());
    CHECK(text_of(*read_file(folder / "key", 9)) == "first");
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("a file that is missing or over its limit is refused by name") {
    const test::ScratchFolder folder;
    REQUIRE(write_file(folder / "big", bytes_of("12345")).ok());
    CHECK_THAT(read_file(folder / "big", 4).error().message, mentions("limit of 4 bytes"));
    CHECK_THAT(read_file(folder / "absent", 4).error().message, mentions("absent"));
    CHECK_THAT(write_file(folder / "big" / "inside", {}).error().message, mentions("inside"));
}

TEST_CASE("a picture survives being a PNG, and a large or cut one is refused") {
    Image image = Image::filled(5, 3, Colour::rgb(0x102030));
    image.at(4, 2) = Colour::rgb(0xffee01).pixel();
    const Bytes png = *encode_png(image);
    CHECK(looks_like_png(png));
    CHECK(*decode_png(png, 5) == image);
    CHECK_FALSE(decode_png(png, 4).ok());
    CHECK_FALSE(decode_png(ByteView(png).first(png.size() / 2), 5).ok());
}

TEST_CASE("a grey of 16 bits is as dark as the same grey of 8") {
    // One pixel of 0x4040, with no gamma stated.
    const Bytes png{0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0x00, 0x00, 0x0d,
                    0x49, 0x48, 0x44, 0x52, 0x00, 0x00, 0x00, 0x01, 0x00, 0x00, 0x00, 0x01,
                    0x10, 0x00, 0x00, 0x00, 0x00, 0x6a, 0xee, 0x47, 0x16, 0x00, 0x00, 0x00,
                    0x0b, 0x49, 0x44, 0x41, 0x54, 0x78, 0x9c, 0x63, 0x70, 0x70, 0x00, 0x00,
                    0x00, 0xc3, 0x00, 0x81, 0xdf, 0xdf, 0x82, 0xe6, 0x00, 0x00, 0x00, 0x00,
                    0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82};
    CHECK(Colour::of(decode_png(png, 1)->at(0, 0)) == Colour::rgb(0x404040));
}

TEST_CASE("a full or closed queue refuses a value and keeps those it has") {
    BoundedQueue<int> queue(2);
    CHECK(queue.push(1));
    CHECK(queue.push(2));
    CHECK_FALSE(queue.push(3));
    CHECK(queue.take(1) == std::vector{1});
    queue.close();
    CHECK_FALSE(queue.push(4));
    CHECK(queue.wait_and_take() == std::vector{2});
    CHECK(queue.wait_and_take().empty());
}

TEST_CASE("a queue carries values between threads in order", "[threads]") {
    std::vector<int> sent(1000);
    std::iota(sent.begin(), sent.end(), 0);
    BoundedQueue<int> queue(sent.size());
    std::thread producer([&] {
        for (std::size_t place = 0; place < sent.size() && queue.push(sent[place]); ++place) {
        }
        queue.close();
    });
    std::vector<int> received;
    for (auto some = queue.wait_and_take(); !some.empty(); some = queue.wait_and_take()) {
        received.insert(received.end(), some.begin(), some.end());
    }
    producer.join();
    CHECK(received == sent);
}
