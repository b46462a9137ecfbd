#include "loading.hpp"

#include <cassert>

namespace {

void a_world_that_is_ready_at_once_still_shows_the_card() {
    Loading loading;
    loading.advance(0.89, 1, true);
    assert(!loading.is_over() && loading.bar() < 1);
    loading.advance(0.02, 1, true);
    assert(loading.is_over() && loading.bar() == 1);
}

void the_bar_stops_short_until_the_world_is_ready() {
    Loading loading;
    loading.advance(60, 1, false);
    assert(!loading.is_over() && loading.bar() == 0.92f);
    loading.advance(0.01, 1, true);
    assert(loading.is_over());
}

void the_bar_does_not_go_back_when_more_work_is_found() {
    Loading loading;
    loading.advance(1, 0.5f, false);
    loading.advance(1, 0.25f, false);
    assert(loading.bar() == 0.46f);
}

} // namespace

int main() {
    a_world_that_is_ready_at_once_still_shows_the_card();
    the_bar_stops_short_until_the_world_is_ready();
    the_bar_does_not_go_back_when_more_work_is_found();
}
