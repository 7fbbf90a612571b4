#include "study/follow.h"

#include "tour/frontier/campaign.h"

void follow_sweep(Assignment *assignment) {
    campaign_follow(assignment->crew, assignment->brief);
}
