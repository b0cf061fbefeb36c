// What the user installed for its own sake, and which works through a GPU package.
#include "facts/replay/entry.h"

// An environment with more is a workbench: reading all their imports would take longer than the
// driver takes to start, and `verify` would import each.
enum { MOST_APPLICATIONS = 4 };

static bool is_candidate(Survey *survey, const Distribution *distribution) {
    return is_unlisted(survey, distribution) && distribution->imports.count &&
           !catalog_record(survey->catalog, distribution->name)->is_library &&
           !users_of(survey, distribution->name).count;
}

static bool is_asked_for(Strings asked, const Distribution *distribution) {
    EACH (module, distribution->imports)
        if (strings_contain(asked, *module))
            return true;
    return strings_contain(asked, distribution->name);
}

void replay_applications(Survey *survey) {
    PythonFacts *python = &survey->facts->python;
    Strings requiring = {0};
    Strings mentioning = {0}; // many leave the choice of a framework's build to the user
    EACH (distribution, python->distributions) {
        if (is_asked_for(survey->asked, distribution) && is_unlisted(survey, distribution))
            replay_application(survey, distribution);
        if (!is_candidate(survey, distribution))
            continue;
        if (requires_ground(survey, distribution))
            strings_add(survey->arena, &requiring, distribution->name);
        else if (distribution_traits(survey, distribution)->mentions_framework ||
                 distribution_traits(survey, distribution)->mentions_cuda)
            strings_add(survey->arena, &mentioning, distribution->name);
    }
    if (requiring.count > MOST_APPLICATIONS) {
        python->unjudged_applications = (int)requiring.count;
        return;
    }
    if (requiring.count + mentioning.count <= MOST_APPLICATIONS)
        strings_add_all(survey->arena, &requiring, mentioning);
    EACH (name, requiring)
        replay_application(survey, distribution_named(survey, *name));
}
