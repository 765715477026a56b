#include "infer/access.h"

void access_each_member(const struct access *access, path_visitor *visit, void *context)
{
	if (access->more_members) {
		path_walk(access->type, access->extent, visit, context);
		return;
	}
	for (unsigned i = 0; i < access->member_count; i++)
		if (!visit(&access->members[i], context))
			return;
	if (access->type && !access->member_count)
		path_walk(access->type, access->extent, visit, context);
}

const char *memory_class_name(enum memory_class memory_class)
{
	static const char *const names[CLASS_COUNT] = {
		[CLASS_NONE] = "none",
		[CLASS_STACK_CANARY] = "stack canary",
		[CLASS_SAVED_REGISTER] = "saved register",
		[CLASS_RETURN_ADDRESS] = "return address",
		[CLASS_JUMP_TABLE] = "jump table",
		[CLASS_GOT_ENTRY] = "GOT entry",
		[CLASS_VTABLE] = "vtable",
		[CLASS_CONSTANT] = "constant",
	};

	return names[memory_class];
}

const char *storage_name(enum storage storage)
{
	static const char *const names[STORAGE_COUNT] = {
		[STORAGE_POINTER] = "pointer", [STORAGE_GLOBAL] = "global",
		[STORAGE_PER_CPU] = "per-cpu", [STORAGE_THREAD] = "thread",
		[STORAGE_STACK] = "stack",
	};

	return names[storage];
}

const char *evidence_name(enum evidence evidence)
{
	static const char *const names[EVIDENCE_COUNT] = {
		[EVIDENCE_NONE] = "none",           [EVIDENCE_VARIABLE] = "variable",
		[EVIDENCE_LOAD] = "loaded pointer", [EVIDENCE_CALL_RESULT] = "call result",
		[EVIDENCE_ARGUMENT] = "argument",   [EVIDENCE_STORE] = "stored pointer",
		[EVIDENCE_RETURN] = "return value", [EVIDENCE_MERGE] = "merged paths",
		[EVIDENCE_CAST] = "cast",           [EVIDENCE_ABI] = "ABI",
		[EVIDENCE_GLOBAL] = "global",       [EVIDENCE_STACK_VARIABLE] = "stack variable",
		[EVIDENCE_SPILL] = "spilled value",
	};

	return names[evidence];
}

const char *silence_name(enum silence silence)
{
	static const char *const names[SILENCE_COUNT] = {
		[SILENCE_NONE] = "none",
		[SILENCE_NO_DEBUG_INFO] = "no debug information",
		[SILENCE_UNTYPED_POINTER] = "untyped pointer",
		[SILENCE_VOID_POINTER] = "void pointer",
		[SILENCE_NO_FIT] = "does not fit",
		[SILENCE_CONFLICT] = "conflicting evidence",
		[SILENCE_UNNAMED_SLOT] = "unnamed stack slot",
		[SILENCE_UNNAMED_GLOBAL] = "unnamed global",
		[SILENCE_PARTIAL_LISTING] = "partial listing",
	};

	return names[silence];
}
