/* The fingerprints that binding.c compares for a tour. */
#include "verify/checker.h"

#include "model/tour.h"

uint64_t print_tour_steps(const Puzzle *puzzle) {
    const Tour *tour = puzzle->tour;
    uint64_t print = tour != NULL;
    for (Cell cell = 0; tour && cell < tour->links.cell_count; cell++)
        for (uint32_t link = tour->links.first[cell]; link < tour->links.first[cell + 1]; link++)
            print = hash_step(print, (uint64_t)cell << 32 | tour->links.to[link]);
    return print;
}

static uint64_t print_region(const Region *region) {
    return region ? hash_bytes(region->cells, region->size * sizeof(Cell)) : 0;
}

uint64_t print_tour_terms(const Puzzle *puzzle) {
    const Tour *tour = puzzle->tour;
    if (!tour)
        return 0;
    uint64_t print = hash_words(
        (uint64_t[]){tour->aim, tour->congruent, tour->uncrossed, tour->straight_moves}, 4);
    for (uint32_t i = 0; i < tour->strand_count; i++) {
        const Strand *strand = &tour->strands[i];
        uint64_t parts[] = {print, strand->closed, strand->size, print_region(strand->within),
                            print_region(strand->through)};
        print = hash_words(parts, LENGTH_OF(parts));
    }
    for (uint32_t i = 0; i < tour->visit_count; i++)
        print = hash_step(hash_step(print, tour->visits[i].cell), tour->visits[i].number);
    for (uint32_t i = 0; i < tour->compartment_count; i++)
        print += hash_step(1, print_region(&tour->compartments[i]));
    for (uint32_t i = 0; i < tour->motion_count; i++)
        print += hash_bytes(tour->motions[i].image, tour->links.cell_count * sizeof(Cell));
    return print;
}
