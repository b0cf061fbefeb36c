// Most distributions have nothing to do with the GPU. What shows that is read on other threads
// while the frameworks are replayed. Only time depends on this.
#include "facts/lane.h"
#include "facts/replay/replay.h"

// Every `stride`th distribution, from `first` on.
typedef struct {
    Lane *lane;
    Survey survey;
    size_t first, stride;
} Share;

struct Sieve {
    LIST(Share *) shares;
};

static bool requires_described(const Survey *survey, const Distribution *distribution) {
    EACH (name, distribution->depends_on)
        if (catalog_described(survey->catalog, *name))
            return true;
    return false;
}

static void sift(Survey *survey, const Distribution *distribution) {
    if (catalog_described(survey->catalog, distribution->name) ||
        catalog_whole_of(survey->catalog, distribution->name) || !is_unlisted(survey, distribution))
        return;
    bool is_compiled = distribution->binaries.count;
    if (is_compiled && !gpu_binaries_of(survey, distribution, GPU_USE_LINKED).count &&
        !gpu_binaries_of(survey, distribution, GPU_USE_HOSTED).count)
        map_put(survey->arena, &survey->plain, distribution->name, distribution);
    if (!serves_a_described_package(survey, distribution) &&
        (distribution_traits(survey, distribution)->mentions_gpu || is_compiled ||
         requires_described(survey, distribution)))
        distribution_files(survey, distribution);
}

static void sift_share(void *argument) {
    Share *share = argument;
    Distributions all = share->survey.facts->python.distributions;
    survey_places(&share->survey);
    survey_relations(&share->survey);
    for (size_t index = share->first; index < all.count; index += share->stride)
        sift(&share->survey, &all.items[index]);
}

Sieve *sieve_start(const Survey *survey) {
    Sieve *sieve = NEW(survey->arena, Sieve);
    size_t count = lane_shares(survey->host, survey->facts->python.distributions.count);
    for (size_t first = 0; first < count; first++) {
        Lane *lane = lane_new(survey->host, survey->catalog, survey->facts);
        if (!lane)
            break;
        lane->facts.packages = (Packages){0};
        Share *share = NEW(survey->arena, Share);
        *share = (Share){
            lane,
            {&lane->host, lane->arena, lane->catalog, lane->binaries, &lane->facts, survey->os},
            first,
            count};
        LIST_ADD(survey->arena, sieve->shares, share);
        lane->task = task_start(survey->arena, sift_share, share);
    }
    return sieve;
}

static void adopt(Arena *arena, Map *ours, const Map *theirs, const char *name) {
    const void *found = map_get(theirs, name);
    if (found)
        map_put(arena, ours, name, found);
}

void sieve_finish(Survey *survey, const Sieve *sieve) {
    EACH (share, sieve->shares) {
        const Survey *sifted = &(*share)->survey;
        lane_finish((*share)->lane, survey->host);
        EACH (distribution, survey->facts->python.distributions) {
            adopt(survey->arena, &survey->plain, &sifted->plain, distribution->name);
            adopt(survey->arena, &survey->traits, &sifted->traits, distribution->name);
            adopt(survey->arena, &survey->files, &sifted->files, distribution->name);
        }
    }
}
