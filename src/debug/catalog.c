#include <stdlib.h>

#include "debug/reader.h"

void catalog_free(struct catalog *catalog)
{
	free(catalog->queue.items);
	free(catalog->entries.items);
	free(catalog->records.items);
	map_free(&catalog->first);
	map_free(&catalog->copies);
	pthread_mutex_destroy(&catalog->lock);
}

static void enqueue(struct catalog *catalog, struct unit *unit)
{
	if (!unit->in_catalog)
		*LIST_PUSH(&catalog->queue) = unit;
	unit->in_catalog = true;
}

static bool add(struct catalog *catalog, struct unit *unit, struct named_entry named)
{
	struct map_entry *copies = map_put(&catalog->copies, hash_mix(named.key, named.shape));

	if (++copies->number > CATALOG_COPY_LIMIT)
		return false;
	*LIST_PUSH(&catalog->entries) = (struct catalog_entry){ unit, named.entry };
	struct map_entry *first = map_put(&catalog->first, named.key);
	struct catalog_entry *entries = catalog->entries.items;
	uint32_t position = (uint32_t)catalog->entries.count;

	if (first->number)
		entries[entries[first->number - 1].last - 1].next = position;
	else
		first->number = position;
	entries[first->number - 1].last = position;
	return true;
}

static void enter(struct debug_reader *reader, struct unit *unit, const struct unit_index *index)
{
	struct catalog *catalog = &reader->info->catalog;

	for (size_t i = 0; i < index->names.count; i++)
		if (!index->names.items[i].is_local)
			add(catalog, unit, index->names.items[i]);
	for (size_t i = 0; i < index->records.count; i++)
		if (add(catalog, unit, index->records.items[i]))
			*LIST_PUSH(&catalog->records) =
				catalog->entries.items[catalog->entries.count - 1];
	for (size_t i = 0; i < index->variables.count; i++) {
		const struct placement *variable = &index->variables.items[i];

		if (!variable->piece_size)
			add(catalog, unit,
			    (struct named_entry){ .key = address_key(variable->address),
						  .entry = variable->entry });
	}
	for (size_t i = 0; i < index->imports.count; i++)
		enqueue(catalog, unit_at(reader, index->imports.items[i]));
}

/*
 * With the lock held, does one step towards a complete catalog; false if it is complete. The lock
 * is let go during a scan, so that threads that wait for the same answer scan different units.
 */
static bool advance(struct debug_reader *reader)
{
	struct catalog *catalog = &reader->info->catalog;

	if (!catalog->queue.count) {
		const struct unit_directory *directory = unit_directory(reader);

		for (size_t i = 0; i < directory->units.count; i++)
			enqueue(catalog, directory->units.items[i]);
	}
	if (catalog->entered == catalog->queue.count)
		return false;
	struct unit *unit = catalog->queue.items[catalog->entered];
	const struct unit_index *index = unit->indexes[SCAN_OUTER];

	if (index) {
		enter(reader, unit, index);
		if (++catalog->entered > catalog->claimed)
			catalog->claimed = catalog->entered;
		return true;
	}
	if (catalog->claimed < catalog->queue.count)
		unit = catalog->queue.items[catalog->claimed++];
	pthread_mutex_unlock(&catalog->lock);
	unit_index(reader, unit, SCAN_OUTER, NULL);
	pthread_mutex_lock(&catalog->lock);
	return true;
}

/* The same, as a step that a thread is waiting for. */
static bool seek(struct debug_reader *reader)
{
	struct catalog *catalog = &reader->info->catalog;

	catalog->seekers++;
	bool has_advanced = advance(reader);

	catalog->seekers--;
	return has_advanced;
}

void catalog_assist(struct debug_reader *reader)
{
	struct catalog *catalog = &reader->info->catalog;

	if (!catalog->seekers)
		return;
	pthread_mutex_lock(&catalog->lock);
	while (catalog->seekers && catalog->claimed < catalog->queue.count && advance(reader))
		;
	pthread_mutex_unlock(&catalog->lock);
}

static uint32_t position_after(const struct catalog *catalog, const struct catalog_search *search)
{
	if (search->position)
		return catalog->entries.items[search->position - 1].next;
	return (uint32_t)map_get(&catalog->first, search->key).number;
}

bool catalog_next(struct debug_reader *reader, struct catalog_search *search, Dwarf_Die *die)
{
	struct catalog *catalog = &reader->info->catalog;
	struct catalog_entry found = { 0 };
	uint32_t position;
	Dwarf_Die root;

	pthread_mutex_lock(&catalog->lock);
	while (!(position = position_after(catalog, search)) && seek(reader))
		;
	if (position) {
		found = catalog->entries.items[position - 1];
		search->position = position;
	}
	pthread_mutex_unlock(&catalog->lock);
	if (!found.unit || !unit_root(reader, found.unit, &root))
		return false;
	*die = die_in_unit(&root, found.entry);
	return true;
}

size_t catalog_earliest(struct debug_reader *reader, const uint64_t *keys, size_t count)
{
	struct catalog *catalog = &reader->info->catalog;
	size_t earliest = count;
	uint64_t least = UINT64_MAX;

	pthread_mutex_lock(&catalog->lock);
	do {
		for (size_t i = 0; i < count; i++) {
			uint64_t position = map_get(&catalog->first, keys[i]).number;

			if (position && position < least) {
				least = position;
				earliest = i;
			}
		}
	} while (count && earliest == count && seek(reader));
	pthread_mutex_unlock(&catalog->lock);
	return earliest;
}

bool catalog_grow(struct debug_reader *reader)
{
	struct catalog *catalog = &reader->info->catalog;

	pthread_mutex_lock(&catalog->lock);
	bool has_grown = advance(reader);

	pthread_mutex_unlock(&catalog->lock);
	return has_grown;
}

const struct catalog *catalog_complete(struct debug_reader *reader)
{
	while (catalog_grow(reader))
		;
	return &reader->info->catalog;
}
