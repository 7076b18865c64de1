#include "maze/formats/ruling.hpp"

#include "mazewars/maze/maze.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace mazewars::formats {
namespace {

/// 1 if every edge lies on a grid of this many cells, and about 0 if they bear no relation to it.
double agreement(const Profile& profile, int cells) {
    const double turn_per_pixel =
        2 * std::numbers::pi * cells / static_cast<double>(profile.edges.size());
    double sum = 0;
    double weight = 0;
    for (int at = 0; at < std::ssize(profile.edges); ++at) {
        if (const int edges = profile.edges[at]; edges > 0) {
            sum += edges * std::cos(turn_per_pixel * at);
            weight += edges;
        }
    }
    return weight > 0 ? sum / weight : 1;
}

/// The fewest cells that agree best and by at least `enough`, or 0.
int best_cell_count(const Profile& profile, double widest, double narrowest, double enough) {
    const auto length = static_cast<double>(profile.edges.size());
    const int most = std::min(max_maze_side, static_cast<int>(length / std::max(2., narrowest)));
    int best = 0;
    for (int cells = std::max(1, static_cast<int>(std::ceil(length / widest))); cells <= most;
         ++cells) {
        if (const double score = agreement(profile, cells); score > enough) {
            best = cells;
            enough = score + 1e-6;
        }
    }
    return best;
}

} // namespace

int thinnest_run(const Profile& profile, bool shaded) {
    const int slivers =
        shaded ? std::accumulate(profile.runs.begin(), profile.runs.end(), 0) / 6 : 0;
    int length = 1;
    for (int seen = profile.runs[1]; seen <= slivers; seen += profile.runs[length]) {
        ++length;
    }
    return length;
}

std::vector<int> even_cells(const Profile& profile, int thinnest) {
    // The thinnest run is nearly always one cell, give or take rounding and blur.
    int cells = best_cell_count(profile, thinnest * 1.1 + 2, thinnest * 0.9 - 1, 0.4);
    if (cells == 0) {
        cells = best_cell_count(profile, thinnest, 2, 0.99);
    }
    std::vector<int> middles(cells);
    for (int cell = 0; cell < cells; ++cell) {
        middles[cell] = (2 * cell + 1) * static_cast<int>(profile.edges.size()) / (2 * cells);
    }
    return middles;
}

bool is_the_only_fit(const Profile& profile, std::size_t cells) {
    constexpr double exact = 1 - 1e-9;
    constexpr double clear_lead = 0.15;
    const int count = static_cast<int>(cells);
    const double score = agreement(profile, count);
    return score > exact || score - clear_lead > std::max(agreement(profile, count - 1),
                                                          agreement(profile, count + 1));
}

bool has_ragged_edges(const Profile& profile) {
    return std::ranges::adjacent_find(profile.edges, [](int before, int after) {
               return before > 0 && after > 0;
           }) != profile.edges.end();
}

std::vector<int> cells_between_edges(const Profile& profile) {
    const int length = static_cast<int>(profile.edges.size());
    std::vector<int> middles;
    int start = 0;
    for (int at = 1; at <= length; ++at) {
        if (at == length || profile.edges[at] > 0) {
            middles.push_back((start + at) / 2);
            start = at;
        }
    }
    return middles;
}

} // namespace mazewars::formats
