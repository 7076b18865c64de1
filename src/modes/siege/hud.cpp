#include "hud_scenery.hpp"
#include "mazewars/hud/mode_hud.hpp"

namespace mazewars::modes::siege {
namespace {

class SiegeHud : public hud::ModeHud {
public:
    [[nodiscard]] hud::GoalCard goal(const MatchRules& /*rules*/) const override {
        return {.text = "Last side standing"};
    }

    void listen(const hud::HudFrame& frame, std::vector<audio::Cue>& cues) override {
        scenery_.follow(frame, cues);
    }

    void stage(const hud::HudFrame& frame, render::Scene& scene) const override {
        scenery_.stage(frame, scene, {});
    }

    void draw_on_map(ui::DrawList& list, const hud::HudFrame& frame,
                     const hud::Projection& where) const override {
        scenery_.draw_on_map(list, frame, where, {});
    }

private:
    Scenery scenery_;
};

} // namespace

std::unique_ptr<hud::ModeHud> make_hud() {
    return std::make_unique<SiegeHud>();
}

} // namespace mazewars::modes::siege
