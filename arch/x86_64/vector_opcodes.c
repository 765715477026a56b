/*
 * MMX, SSE and AVX instructions, named without AVX's initial v. Most of them replace their first
 * operand and follow a naming scheme that gives their width, so only the others are listed.
 */
#include "arch/x86_64/decoder.h"
#include "base/lookup.h"

/* clang-format off */
#define SOME (OPERANDS(2) | OPERANDS(3) | OPERANDS(4) | OPERANDS(5))
#define BYTES(count) .operand_counts = SOME, .width = WIDTH_FIXED, .size = (count)
#define PART(divisor) .operand_counts = SOME, .width = WIDTH_VECTOR, .size = (divisor)
#define NARROWS(element) .operand_counts = SOME, .width = WIDTH_NARROWING, .size = (element)
#define WIDTH(rule) .operand_counts = SOME, .width = (rule)
#define FLOAT .flags = EFFECT_FLOAT
#define TRUNCATIONS(sizes) "pmov" sizes " pmovs" sizes " pmovus" sizes " "
#define EXTENSIONS(sizes) "pmovsx" sizes " pmovzx" sizes " "

static const struct opcode opcodes[] = {
	{ "movaps movapd movups movupd movdqa movdqa32 movdqa64 movdqu movdqu8 movdqu16 movdqu32 "
	  "movdqu64 movntps movntpd movntdq movntdqa lddqu", x86_move_vector, PART(1) },
	{ "movq movntq movlps movlpd", x86_move_vector, BYTES(8) },
	{ "movd", x86_move_vector, BYTES(4) },
	{ "movsd movntsd", x86_move_vector, BYTES(8), FLOAT },
	{ "movss movntss", x86_move_vector, BYTES(4), FLOAT },
	{ "pxor pxord pxorq xorps xorpd psubb psubw psubd psubq", x86_cancel_vector, PART(1) },

	/* Compilers use these on integers too. */
	{ "andps andpd andnps andnpd orps orpd shufps shufpd unpcklps unpcklpd unpckhps unpckhpd "
	  "blendps blendpd blendvps blendvpd blendmps blendmpd movshdup movsldup alignd alignq "
	  "shuff32x4 shuff64x2 shufi32x4 shufi64x2 mpsadbw dbpsadbw aesdec aesdeclast aesenc "
	  "aesenclast aesimc aeskeygenassist gf2p8affineinvqb gf2p8affineqb gf2p8mulb sha1msg1 "
	  "sha1msg2 sha1nexte sha1rnds4 sha256msg1 sha256msg2 sha256rnds2 cvtdq2ps cvtudq2ps "
	  "cvtqq2pd cvtuqq2pd cvtw2ph cvtuw2ph", x86_replace_first, PART(1) },
	{ "cvtps2dq cvttps2dq cvtps2udq cvttps2udq cvtpd2qq cvttpd2qq cvtpd2uqq cvttpd2uqq "
	  "cvtph2w cvttph2w cvtph2uw cvttph2uw cvtne2ps2bf16", x86_replace_first, PART(1), FLOAT },
	{ EXTENSIONS("bw") EXTENSIONS("wd") EXTENSIONS("dq") TRUNCATIONS("wb") TRUNCATIONS("dw")
	  TRUNCATIONS("qd") "cvtdq2pd cvtudq2pd", x86_replace_first, PART(2) },
	{ "cvtps2pd cvtps2qq cvttps2qq cvtps2uqq cvttps2uqq cvtps2ph cvtph2ps cvtph2psx cvtph2dq "
	  "cvttph2dq cvtph2udq cvttph2udq", x86_replace_first, PART(2), FLOAT },
	{ EXTENSIONS("bd") EXTENSIONS("wq") TRUNCATIONS("db") TRUNCATIONS("qw"), x86_replace_first,
	  PART(4) },
	{ "cvtph2pd cvtph2qq cvttph2qq cvtph2uqq cvttph2uqq", x86_replace_first, PART(4), FLOAT },
	{ EXTENSIONS("bq") TRUNCATIONS("qb"), x86_replace_first, PART(8) },
	{ "cvtpd2ps cvtpd2ph cvtpd2dq cvttpd2dq cvtpd2udq cvttpd2udq fpclasspd", x86_replace_first,
	  NARROWS(8), FLOAT },
	{ "cvtps2phx cvtneps2bf16 fpclassps", x86_replace_first, NARROWS(4), FLOAT },
	{ "fpclassph", x86_replace_first, NARROWS(2), FLOAT },
	{ "cvtqq2ps cvtuqq2ps cvtqq2ph cvtuqq2ph", x86_replace_first, NARROWS(8) },
	{ "cvtdq2ph cvtudq2ph", x86_replace_first, NARROWS(4) },
	{ "psllw pslld psllq psrlw psrld psrlq psraw psrad psraq", x86_replace_first,
	  WIDTH(WIDTH_SHIFT) },
	{ "movddup", x86_replace_first, WIDTH(WIDTH_DUPLICATE) },
	{ "punpcklbw punpcklwd punpckldq", x86_replace_first, WIDTH(WIDTH_INTERLEAVE) },
	{ "cvtsi2ss cvtsi2sd cvtsi2sh cvtusi2ss cvtusi2sd cvtusi2sh", x86_replace_first,
	  WIDTH(WIDTH_INTEGER) },

	{ "pinsrb pextrb pbroadcastb kmovb", x86_replace_first, BYTES(1) },
	{ "pinsrw pextrw pbroadcastw kmovw movw bcstnesh2ps bcstnebf162ps", x86_replace_first,
	  BYTES(2) },
	{ "pinsrd pextrd pbroadcastd kmovd insertps extractps broadcastss", x86_replace_first,
	  BYTES(4) },
	{ "pinsrq pextrq pbroadcastq kmovq movhps movhpd broadcastsd broadcastf32x2 broadcasti32x2 "
	  "cvtpi2ps cvtpi2pd movq2dq movdq2q", x86_replace_first, BYTES(8) },
	{ "broadcastf128 broadcasti128 broadcastf32x4 broadcasti32x4 broadcastf64x2 broadcasti64x2 "
	  "insertf128 inserti128 insertf32x4 inserti32x4 insertf64x2 inserti64x2 extractf128 "
	  "extracti128 extractf32x4 extracti32x4 extractf64x2 extracti64x2 p4dpwssd p4dpwssds "
	  "4fmaddps 4fmaddss 4fnmaddps 4fnmaddss", x86_replace_first, BYTES(16) },
	{ "broadcastf32x8 broadcasti32x8 broadcastf64x4 broadcasti64x4 insertf32x8 inserti32x8 "
	  "insertf64x4 inserti64x4 extractf32x8 extracti32x8 extractf64x4 extracti64x4",
	  x86_replace_first, BYTES(32) },
	{ "cvtsh2ss cvtsh2sd cvtsh2si cvttsh2si cvtsh2usi cvttsh2usi fpclasssh", x86_replace_first,
	  BYTES(2), FLOAT },
	{ "cvtss2sd cvtss2sh cvtss2si cvttss2si cvtss2usi cvttss2usi fpclassss fmaddcsh fcmaddcsh "
	  "fmulcsh fcmulcsh", x86_replace_first, BYTES(4), FLOAT },
	{ "cvtsd2ss cvtsd2sh cvtsd2si cvttsd2si cvtsd2usi cvttsd2usi fpclasssd cvtps2pi cvttps2pi",
	  x86_replace_first, BYTES(8), FLOAT },
	{ "cvtpd2pi cvttpd2pi", x86_replace_first, BYTES(16), FLOAT },

	/* A mask decides which bytes these touch. */
	{ "maskmovps maskmovpd pmaskmovd pmaskmovq compressps compresspd pcompressb pcompressw "
	  "pcompressd pcompressq expandps expandpd pexpandb pexpandw pexpandd pexpandq",
	  x86_replace_first, BYTES(0) },
	{ "maskmovq maskmovdqu", x86_nothing, BYTES(0) },
	{ "gatherdps gatherqps pgatherdd pgatherqd", x86_gather, BYTES(4) },
	{ "gatherdpd gatherqpd pgatherdq pgatherqq", x86_gather, BYTES(8) },
	{ "scatterdps scatterqps pscatterdd pscatterqd", x86_replace_first, BYTES(4) },
	{ "scatterdpd scatterqpd pscatterdq pscatterqq", x86_replace_first, BYTES(8) },

	{ "comish ucomish", x86_read_operands, BYTES(2), FLOAT },
	{ "comiss ucomiss", x86_read_operands, BYTES(4), FLOAT },
	{ "comisd ucomisd", x86_read_operands, BYTES(8), FLOAT },
	{ "ptest testps testpd", x86_read_operands, PART(1) },
	{ "pcmpestri pcmpestriq pcmpestril pcmpistri", x86_read_operands, BYTES(16),
	  .writes = WRITES(RCX) },
	{ "pcmpestrm pcmpestrmq pcmpestrml pcmpistrm", x86_read_operands, BYTES(16),
	  .writes = WRITES(XMM0) },
};

static const struct opcode packed_integers = { NULL, x86_replace_first, PART(1) };

/* By the last two letters of a name. */
static const struct opcode floating_point[] = {
	{ "ph ps pd", x86_replace_first, PART(1), FLOAT },
	{ "sh", x86_replace_first, BYTES(2), FLOAT },
	{ "ss", x86_replace_first, BYTES(4), FLOAT },
	{ "sd", x86_replace_first, BYTES(8), FLOAT },
};
/* clang-format on */

const struct opcode *x86_find_vector_opcode(struct span mnemonic, bool has_vector_operand,
					    unsigned *suffix_size)
{
	static struct lookup names = LOOKUP_OF(opcodes), endings = LOOKUP_OF(floating_point);
	const char *end = span_end(mnemonic);
	struct span name = span_between(mnemonic.start + span_starts_with(mnemonic, "v"), end);
	const struct opcode *opcode = x86_find_suffixed(&names, name, suffix_size);

	if (opcode || !has_vector_operand || name.length < 3)
		return opcode;
	if (span_starts_with(name, "p"))
		return &packed_integers;
	return lookup_find(&endings, span_between(end - 2, end));
}
