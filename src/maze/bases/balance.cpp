#include "maze/bases/balance.hpp"

#include "mazewars/maze/bases.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace mazewars::base_placement {
namespace {

constexpr int most_territory_samples = 768;
constexpr std::size_t shortlist_length = 600;

/// The cells by which territory is measured. Where the maze goes on beyond the arena, the rim
/// stands for all the floor behind it and gives half of them.
Nodes territory_samples(const FloorGraph& graph) {
    const Nodes all = first_nodes(graph.size());
    if (graph.size() < most_arena_cells) {
        return thinned(all, most_territory_samples);
    }
    Nodes samples = thinned(all, most_territory_samples / 2);
    samples.insert(samples.end(), all.end() - most_territory_samples / 2, all.end());
    return samples;
}

using SampleSteps = std::vector<std::int16_t>;

struct BaseCandidate {
    int node = 0;
    bool on_loop = false;
    /// Its exits, with those that stay on the main loops counted twice.
    int ways_in = 0;
    /// Steps to each earlier candidate.
    std::vector<int> apart;
    /// Steps to each of the `territory_samples`.
    SampleSteps to_samples;
};

/// The `marked` first nodes, then sites by farthest-point sampling, mostly from the loops.
std::vector<BaseCandidate> base_candidates(const BaseArena& arena, int marked, int count) {
    const FloorGraph& graph = arena.graph;
    const int wanted = count == most_balanced ? 48 : 72;
    const Nodes samples = territory_samples(graph);
    const Nodes start = marked > 0 ? first_nodes(marked) : Nodes{arena.sites.back()};
    const int from_loops = std::min(
        wanted * 3 / 4, static_cast<int>(2 * arena.looped.size() * wanted / arena.sites.size()));
    Nodes nodes = spread_out(graph, start, arena.looped, from_loops, FloorGraph::unreached);
    nodes = spread_out(graph, nodes, arena.sites, wanted, FloorGraph::unreached);
    std::vector<BaseCandidate> candidates;
    for (const int node : nodes) {
        const std::vector<int> steps = graph.distances(node);
        BaseCandidate candidate{node, std::ranges::binary_search(arena.looped, node)};
        for (const int next : graph.neighbours(node)) {
            if (next != node) {
                candidate.ways_in += std::ranges::binary_search(arena.looped, next) ? 2 : 1;
            }
        }
        for (const BaseCandidate& earlier : candidates) {
            candidate.apart.push_back(std::min(steps[earlier.node], 2 * max_base_distance));
        }
        candidate.to_samples.resize(samples.size());
        std::ranges::transform(samples, candidate.to_samples.begin(), [&](int sample) {
            return static_cast<std::int16_t>(std::min(steps[sample], most_arena_cells));
        });
        candidates.push_back(std::move(candidate));
    }
    return candidates;
}

/// Finds the best set of up to `most_balanced` candidates that includes the marked ones. A score is
/// the distance between the closest two, less a share of it for each kind of unfairness.
class BalanceSearch {
public:
    BalanceSearch(std::vector<BaseCandidate> candidates, int marked, int count)
        : candidates_(std::move(candidates)), marked_(marked), count_(count),
          absent_(candidates_.front().to_samples.size(), most_arena_cells) {}

    [[nodiscard]] Nodes best() {
        extend(Partial(), 0);
        std::ranges::sort(shortlist_, std::greater{});
        Entry winner{std::numeric_limits<int>::min()};
        for (Entry entry : shortlist_) {
            if (entry.score <= winner.score) {
                break;
            }
            entry.score -= entry.gap * territory_weight * territory_spread(entry.set);
            winner = std::max(winner, entry);
        }
        Nodes nodes;
        for (int base = 0; base < count_; ++base) {
            nodes.push_back(candidates_[winner.set[base]].node);
        }
        return nodes;
    }

private:
    /// Places in `candidates_`, rising.
    using Set = std::array<int, most_balanced>;

    struct Entry {
        int score = 0;
        int gap = 0;
        Set set{};

        friend auto operator<=>(const Entry&, const Entry&) = default;
    };

    /// Scores are in thousandths of a step.
    static constexpr int step_score = 1000;
    static constexpr int overshoot_cost = 3 * step_score;
    static constexpr int uneven_gap_cost = 3 * step_score / 2;
    /// Thousandths of the gap, for each unit of difference.
    static constexpr int ways_in_weight = 80;
    static constexpr int territory_weight = 3;
    /// Thousandths of the gap, if any base that is placed lies off the main loops.
    static constexpr int off_loop_weight = 350;

    /// Some of a set. Adding to it can only lower its `bound`.
    struct Partial {
        Set set{};
        int size = 0;
        /// The least and greatest distances, but for those between marks.
        int gap = max_base_distance;
        int widest = 0;
        int fewest_ways = std::numeric_limits<int>::max();
        int most_ways = 0;
        bool off_loop = false;

        [[nodiscard]] int bound() const {
            const int unfair = std::max(most_ways - fewest_ways, 0) * ways_in_weight +
                               (off_loop ? off_loop_weight : 0);
            return gap * (step_score - unfair) -
                   std::max(widest - max_base_distance, 0) * overshoot_cost;
        }
    };

    [[nodiscard]] Partial with(Partial partial, int next) const {
        const BaseCandidate& candidate = candidates_[next];
        const bool placed = next >= marked_;
        for (int base = 0; placed && base < partial.size; ++base) {
            const int apart = candidate.apart[partial.set[base]];
            partial.gap = std::min(partial.gap, apart);
            // Marks may lie so far apart that no cell is in reach of them all.
            partial.widest = marked_ > 1 ? 0 : std::max(partial.widest, apart);
        }
        partial.fewest_ways = std::min(partial.fewest_ways, candidate.ways_in);
        partial.most_ways = std::max(partial.most_ways, candidate.ways_in);
        partial.off_loop = partial.off_loop || (placed && !candidate.on_loop);
        partial.set[partial.size++] = next;
        return partial;
    }

    [[nodiscard]] bool makes_shortlist(int score) const {
        return shortlist_.size() < shortlist_length || score > shortlist_.front().score;
    }

    /// Tries `partial` with each candidate from `first` on.
    void extend(const Partial& partial, int first) {
        const int end = partial.size < marked_ ? first + 1 : static_cast<int>(candidates_.size());
        for (int next = first; next < end; ++next) {
            const Partial longer = with(partial, next);
            if (!makes_shortlist(longer.bound())) {
                continue;
            }
            if (longer.size < count_) {
                extend(longer, next + 1);
                continue;
            }
            const int score =
                longer.bound() - (loneliest_gap(longer.set) - longer.gap) * uneven_gap_cost;
            if (makes_shortlist(score)) {
                shortlist({score, longer.gap, longer.set});
            }
        }
    }

    /// Keeps the best entries in a heap with the worst on top.
    void shortlist(const Entry& entry) {
        shortlist_.push_back(entry);
        std::ranges::push_heap(shortlist_, std::greater{});
        if (shortlist_.size() > shortlist_length) {
            std::ranges::pop_heap(shortlist_, std::greater{});
            shortlist_.pop_back();
        }
    }

    /// The greatest of the distances from a base to its nearest rival.
    [[nodiscard]] int loneliest_gap(const Set& set) const {
        Set nearest{};
        std::fill_n(nearest.begin(), count_, max_base_distance);
        for (int base = 1; base < count_; ++base) {
            for (int rival = 0; rival < base; ++rival) {
                const int apart = candidates_[set[base]].apart[set[rival]];
                nearest[base] = std::min(nearest[base], apart);
                nearest[rival] = std::min(nearest[rival], apart);
            }
        }
        return std::ranges::max(nearest);
    }

    /// The largest territory less the smallest, in thousandths of all of them. A base's territory
    /// is the floor that is nearer to it than to any other.
    [[nodiscard]] int territory_spread(const Set& set) const {
        std::array<const SampleSteps*, most_balanced> rows{};
        for (int base = 0; base < most_balanced; ++base) {
            rows[base] = base < count_ ? &candidates_[set[base]].to_samples : &absent_;
        }
        // Written out for four, so that the compiler can vectorize it.
        Set territories{};
        for (std::size_t sample = 0; sample < absent_.size(); ++sample) {
            const std::int16_t a = (*rows[0])[sample];
            const std::int16_t b = (*rows[1])[sample];
            const std::int16_t c = (*rows[2])[sample];
            const std::int16_t d = (*rows[3])[sample];
            territories[0] += static_cast<int>(a < std::min(b, std::min(c, d)));
            territories[1] += static_cast<int>(b < std::min(a, std::min(c, d)));
            territories[2] += static_cast<int>(c < std::min(d, std::min(a, b)));
            territories[3] += static_cast<int>(d < std::min(c, std::min(a, b)));
        }
        const auto [least, most] = std::ranges::minmax(std::span(territories).first(count_));
        return 1000 * (most - least) /
               std::max(std::accumulate(territories.begin(), territories.end(), 0), 1);
    }

    std::vector<BaseCandidate> candidates_;
    int marked_;
    int count_;
    /// Stands in for a base that is not there: it is nearest to nothing.
    SampleSteps absent_;
    std::vector<Entry> shortlist_;
};

} // namespace

Nodes balanced_bases(const BaseArena& arena, int marked, int count) {
    return BalanceSearch(base_candidates(arena, marked, count), marked, count).best();
}

} // namespace mazewars::base_placement
