#include "mazewars/base/random.hpp"
#include "mazewars/protocol/command_batch.hpp"
#include "mazewars/protocol/snapshot.hpp"
#include "support/catch.hpp"

#include <algorithm>

using namespace mazewars;
using namespace mazewars::protocol;
using Verdict = SnapshotReader::Verdict;

namespace {

Point anywhere(Random& random) {
    const auto coordinate = [&] { return Fixed{random.below(max_maze_side * Fixed::one)}; };
    const Fixed x = coordinate();
    return {x, coordinate()};
}

Angle any_way(Random& random) {
    return Angle::units(random.below(Angle::turn));
}

/// Changes every part of a View a little, or now and then a lot.
void stir(View& view, Random& random) {
    ++view.now;
    const auto sometimes = [&] { return random.chance(1, 8); };
    const auto any_id = [&] { return static_cast<PlayerId>(random.below(max_members)); };
    const auto rarely = [&](const auto&) { return random.chance(1, 10); };
    const auto tidy = [](auto& items, auto key) {
        std::ranges::stable_sort(items, {}, key);
        items.erase(std::ranges::unique(items, {}, key).begin(), items.end());
    };
    if (view.self && sometimes()) {
        const auto counter = [&] { return static_cast<std::int16_t>(random.below(2048)); };
        view.self =
            Self{{anywhere(random), any_way(random), Role::Cube, BodyForm::Morphing, counter(),
                  counter(), counter(), static_cast<std::int8_t>(random.between(-8, 8)),
                  sometimes(), sometimes(), sometimes()},
                 view.now - Tick(random.below(100'000)),
                 static_cast<std::uint8_t>(random.next()),
                 any_way(random),
                 any_way(random),
                 sometimes() ? std::optional(view.now + Tick(random.below(150))) : std::nullopt,
                 sometimes()};
    }
    std::erase_if(view.avatars, rarely);
    view.avatars.push_back({.id = any_id(), .position = anywhere(random)});
    for (Avatar& avatar : view.avatars) {
        avatar.position.x = std::max(0_fx, avatar.position.x - 0.1_fx);
        avatar.heading = sometimes() ? any_way(random) : avatar.heading;
        if (sometimes()) {
            avatar.form = static_cast<BodyForm>(random.below(4));
            avatar.morph = static_cast<std::uint8_t>(avatar.form == BodyForm::Morphing ? 5 : 0);
            avatar.in_grace = !avatar.in_grace;
            avatar.life = static_cast<std::uint8_t>(random.below(Avatar::lives));
        }
    }
    tidy(view.avatars, &Avatar::id);
    std::erase_if(view.shots, rarely);
    view.shots.push_back({any_id(), view.now - Subtick(random.below(120)), anywhere(random),
                          any_way(random), sometimes(), sometimes()});
    view.shots.back().bounces = static_cast<std::uint8_t>(random.below(4));
    view.shots.back().rebound = sometimes();
    if (Shot& shot = random.pick(view.shots); !shot.struck_at) {
        shot.struck_at = view.now;
    }
    tidy(view.shots, [](const Shot& shot) { return std::pair(shot.owner, shot.fired_at); });
    std::erase_if(view.false_walls, rarely);
    view.false_walls.push_back({cell_at(anywhere(random))});
    random.pick(view.false_walls).shimmering = true;
    tidy(view.false_walls, &FalseWall::cell);
    std::erase_if(view.blips, [&](Blip blip) { return view.now - blip.at >= tuning::blip_lasts; });
    view.blips.push_back({view.now, cell_at(anywhere(random))});
    std::erase_if(view.entities, rarely);
    const auto any_byte = [&] { return static_cast<std::uint8_t>(random.next()); };
    view.entities.push_back({static_cast<EntityId>(random.next()), any_byte(),
                             static_cast<Side>(random.next()), anywhere(random), any_way(random)});
    Entity& entity = random.pick(view.entities);
    entity = {entity.id,      entity.kind,
              entity.side,    anywhere(random),
              entity.heading, any_byte(),
              any_byte(),     sometimes() ? std::optional(any_id()) : std::nullopt};
    // Most go straight on, up to the edge of the world, and some pause.
    for (Entity& each : view.entities) {
        each.position.y = sometimes() ? each.position.y : std::max(0_fx, each.position.y - 0.3_fx);
    }
    tidy(view.entities, &Entity::id);
    view.footsteps = {{static_cast<std::uint8_t>(random.below(2)),
                       static_cast<std::uint8_t>(random.between(1, 3))}};
}

View crowd(int count) {
    View view{.self = Self{{.position = {1_fx, 1_fx}}}};
    for (int number = 0; number < count; ++number) {
        view.avatars.push_back({.id = static_cast<PlayerId>(number),
                                .position = {Fixed::whole(1 + 3 * (count - number)), 300_fx}});
    }
    return view;
}

} // namespace

TEST_CASE("every snapshot that arrives is the one sent, whatever else is lost") {
    Random random(GENERATE(1, 2, 3));
    View view{.now = GENERATE(Tick(-90), Tick(65'400))};
    if (GENERATE(true, false)) {
        view.self.emplace();
    }
    SnapshotWriter writer(17);
    SnapshotReader reader(17);
    std::deque<std::uint32_t> acks;
    for (int round = 0; round < 300; ++round) {
        stir(view, random);
        Snapshot snapshot{view};
        if (view.self) {
            snapshot.applied = round * 2 + random.below(2);
            snapshot.backlog = random.between(-2, 64);
        }
        const Bytes bytes = writer.write(snapshot).value();
        const bool outage = round > 100 && round < 150;
        if (!outage && random.chance(3, 4)) {
            REQUIRE(reader.read(bytes) == Verdict::Fresh);
            snapshot.view = quantized(view);
            REQUIRE(*reader.newest() == snapshot);
            acks.push_back(reader.ack().value());
        }
        if (acks.size() > 3) {
            writer.acknowledge(random.pick(acks));
            acks.pop_front();
        }
    }
}

TEST_CASE("quantization keeps a position in its cell and within half a quantum") {
    View view = crowd(1);
    view.avatars[0].position = {3_fx, 4_fx - Fixed{1}};
    const Point rounded = quantized(view).avatars[0].position;
    CHECK(cell_at(rounded) == Cell{3, 3});
    CHECK(within(rounded, view.avatars[0].position, 0.006_fx));
}

TEST_CASE("delta compression makes an acked shot free, and a steady walk almost free") {
    SnapshotWriter writer(0);
    SnapshotReader reader(0);
    View view = crowd(10);
    view.shots.push_back({.origin = {5_fx, 5_fx}});
    std::vector<std::size_t> sizes;
    for (int round = 0; round < 4; ++round) {
        ++view.now;
        for (Avatar& avatar : view.avatars) {
            avatar.position.y += 0.125_fx;
        }
        const Bytes bytes = writer.write({view, 2 * view.now.count()}).value();
        REQUIRE(reader.read(bytes) == Verdict::Fresh);
        writer.acknowledge(reader.ack().value());
        sizes.push_back(bytes.size());
    }
    CHECK(sizes.front() > 80);
    CHECK(sizes.back() <= 13);
}

TEST_CASE("hundreds of entities that stand or go straight on cost a few bytes in all") {
    SnapshotWriter writer(0);
    SnapshotReader reader(0);
    View view;
    for (int number = 0; number < 500; ++number) {
        view.entities.push_back(
            {.id = static_cast<EntityId>(number), .position = centre_of({number, 9})});
    }
    Bytes bytes;
    for (int round = 0; round < 4; ++round) {
        view.now += Tick(3);
        for (std::size_t place = 0; place < view.entities.size(); place += 2) {
            view.entities[place].position.y += Fixed::ratio(30, 128);
        }
        bytes = writer.write({view}).value();
        REQUIRE(reader.read(bytes) == Verdict::Fresh);
        writer.acknowledge(reader.ack().value());
    }
    CHECK((reader.newest()->view == quantized(view)));
    CHECK(bytes.size() <= 6);
}

TEST_CASE("a View with more of everything than can be listed is still sent, and read") {
    View view = crowd(128);
    const bool spectating = GENERATE(false, true);
    view.self = spectating ? std::nullopt : view.self;
    // Side by side, so that they are small on the wire and the count is what is too high.
    for (int number = 0; number < 1500; ++number) {
        view.shots.push_back(
            {.fired_at = Subtick(number - 1500), .origin = view.avatars[0].position});
        view.blips.push_back({Tick(0), {number / 100, number % 100}});
    }
    const int entities = GENERATE(0, int{max_entities});
    for (int number = 0; number < entities; ++number) {
        view.entities.push_back(
            {.id = static_cast<EntityId>(number), .position = centre_of({number / 2, 400})});
    }
    const Bytes bytes = SnapshotWriter(0).write({view}).value();
    CHECK(bytes.size() <= (spectating ? max_spectator_snapshot_bytes : max_snapshot_bytes));
    SnapshotReader reader(0);
    REQUIRE(reader.read(bytes) == Verdict::Fresh);
    CHECK((!spectating || reader.newest()->view.avatars.size() == 128));
}

TEST_CASE("a spectator of a vast battle sees everyone, far corner included, but less often") {
    Random random(1);
    SnapshotWriter writer(0);
    SnapshotReader reader(0);
    constexpr int ticks = 300;
    std::size_t bytes_sent = 0;
    int snapshots = 0;
    for (Tick now{}; now < Tick(ticks); ++now) {
        View view{.now = now};
        for (int number = 0; number < max_players; ++number) {
            view.avatars.push_back(
                {.id = static_cast<PlayerId>(number), .position = anywhere(random)});
            view.shots.push_back({static_cast<PlayerId>(number), now, anywhere(random)});
        }
        if (const std::optional<Bytes> bytes = writer.write({view})) {
            REQUIRE(reader.read(*bytes) == Verdict::Fresh);
            REQUIRE((reader.newest()->view == quantized(view)));
            writer.acknowledge(*reader.ack());
            bytes_sent += bytes->size();
            ++snapshots;
        }
    }
    CHECK(bytes_sent <= ticks * max_snapshot_bytes);
    CHECK((snapshots >= ticks / 4 && snapshots < ticks));
}

TEST_CASE("with more in sight than fits a packet, the nearest come first") {
    View view = crowd(128);
    for (const Avatar& avatar : view.avatars) {
        view.shots.push_back({.owner = avatar.id, .origin = avatar.position});
    }
    const Bytes bytes = SnapshotWriter(0).write({view}).value();
    CHECK(bytes.size() <= max_snapshot_bytes);
    SnapshotReader reader(0);
    REQUIRE(reader.read(bytes) == Verdict::Fresh);
    const View& sent = reader.newest()->view;
    REQUIRE(sent.shots.size() < 128);
    // The higher the id, the nearer.
    CHECK(index_of(sent.shots.front().owner) == 128 - std::ssize(sent.shots));
    CHECK(index_of(sent.avatars.front().id) == 128 - std::ssize(sent.avatars));
}

TEST_CASE("a snapshot that is late, repeated or of another match is ignored") {
    SnapshotWriter writer(5);
    const Bytes first = writer.write({{.now = Tick(1)}}).value();
    const Bytes second = writer.write({{.now = Tick(2)}}).value();
    SnapshotReader reader(5);
    CHECK(reader.read(second) == Verdict::Fresh);
    CHECK(reader.read(second) == Verdict::Stale);
    CHECK(reader.read(first) == Verdict::Stale);
    CHECK(SnapshotReader(6).read(first) == Verdict::Stale);
    CHECK(reader.newest()->view.now == Tick(2));
}

TEST_CASE("a damaged snapshot is refused or stays within every range") {
    Random random(4);
    View view{.self = Self{}};
    for (int round = 0; round < 10; ++round) {
        stir(view, random);
    }
    const Bytes bytes = SnapshotWriter(0).write({view}).value();
    int refused = 0;
    for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
        Bytes damaged = bytes;
        damaged[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
        SnapshotReader reader(0);
        if (reader.read(damaged) != Verdict::Fresh) {
            ++refused;
            REQUIRE(reader.newest() == nullptr);
            continue;
        }
        REQUIRE(std::ranges::all_of(reader.newest()->view.avatars, [](const Avatar& avatar) {
            return index_of(avatar.id) < max_members && avatar.position.x >= 0_fx &&
                   avatar.position.x < Fixed::whole(max_maze_side);
        }));
    }
    CHECK(refused > 0);
}

TEST_CASE("a batch of commands arrives whole, across the wrap of its number and its moment") {
    Random random(5);
    const std::int64_t first = GENERATE(0, 2040, 65'530, 5'000'000'000);
    const Tick now(first / 2);
    CommandBatch batch{.ack = 1023, .first = first};
    while (std::ssize(batch.commands) < max_batch_commands) {
        const auto axis = [&](int most) {
            return static_cast<std::int8_t>(random.between(-most, most));
        };
        Command command{axis(3),        axis(3), axis(1), random.chance(1, 2), random.chance(1, 2),
                        any_way(random)};
        if (command.fire) {
            command.seen_at = now - Subtick(random.below(200));
        }
        batch.commands.insert(batch.commands.end(), 2, command);
    }
    const Bytes bytes = encode(batch, 3);
    CHECK(decode_batch(bytes, {3, first + 40, now}) == batch);
    CHECK(decode_batch(bytes, {4, first, now}) == CommandBatch{});
    CHECK_FALSE(decode_batch(ByteView(bytes).first(bytes.size() - 1), {3, first, now}));
}
