/* Each instruction as GNU and LLVM print it, in AT&T and in Intel syntax, and its effects. */
#include "x86_decode.h"

struct example {
	const char *gnu, *llvm, *gnu_intel, *llvm_intel;
	const char *effects;
};

static void check_examples(const struct example *examples, size_t count)
{
	for (const struct example *example = examples; example < examples + count; example++) {
		check_text(example->gnu, SYNTAX_DEFAULT, example->effects);
		check_text(example->llvm, SYNTAX_DEFAULT, example->effects);
		check_text(example->gnu_intel, SYNTAX_INTEL, example->effects);
		check_text(example->llvm_intel, SYNTAX_INTEL, example->effects);
	}
}

UNIT_TEST(moves)
{
	static const struct example examples[] = {
		{ "mov 0x10(%r13),%rsi", "movq 16(%r13), %rsi", "mov rsi,QWORD PTR [r13+0x10]",
		  "mov rsi, qword ptr [r13 + 0x10]", "rsi=load8(r13+0x10)" },
		{ "mov %edi,-0x4(%rbp)", "movl %edi, -4(%rbp)", "mov DWORD PTR [rbp-0x4],edi",
		  "mov dword ptr [rbp - 0x4], edi", "store4(rbp-0x4,rdi)" },
		{ "mov -0x7d000000(,%rax,8),%rbx", "movq -2097152000(,%rax,8), %rbx",
		  "mov rbx,QWORD PTR [rax*8-0x7d000000]", "mov rbx, qword ptr [8*rax - 0x7d000000]",
		  "rbx=load8(rax*8-0x7d000000)" },
		{ "mov 0xffffffff82000000,%eax", "movl -2113929216, %eax",
		  "mov eax,DWORD PTR ds:0xffffffff82000000", "mov eax, dword ptr [-0x7e000000]",
		  "rax=load4(-0x7e000000)" },
		{ "movswl 0x4040(%rdi,%rdi,1),%eax", "movswl 16448(%rdi,%rdi), %eax",
		  "movsx eax,WORD PTR [rdi+rdi*1+0x4040]",
		  "movsx eax, word ptr [rdi + rdi + 0x4040]", "rax=load2(rdi*2+0x4040) signed" },
		{ "mov %eax,%eax", "movl %eax, %eax", "mov eax,eax", "mov eax, eax",
		  "rax=add4(rax)" },
		{ "mov $0xffffffff,%eax", "movl $4294967295, %eax", "mov eax,0xffffffff",
		  "mov eax, 0xffffffff", "rax=add4(0xffffffff)" },
		{ "mov $0xffffffff82000000,%rdi", "movq $-2113929216, %rdi",
		  "mov rdi,0xffffffff82000000", "mov rdi, -0x7e000000", "rdi=add8(-0x7e000000)" },
		{ "movw $0xffff,(%rax,%rbx,1)", "movw $65535, (%rax,%rbx)",
		  "mov WORD PTR [rax+rbx*1],0xffff", "mov word ptr [rax + rbx], 0xffff",
		  "t0=add2(0xffff); store2(rax+rbx*1,t0)" },
		{ "mov %sil,%al", "movb %sil, %al", "mov al,sil", "mov al, sil",
		  "rax=bits1(rsi>>0&0xff)" },
		{ "mov %ah,0x1(%rdi)", "movb %ah, 1(%rdi)", "mov BYTE PTR [rdi+0x1],ah",
		  "mov byte ptr [rdi + 0x1], ah", "t0=bits1(rax>>8&0xff); store1(rdi+0x1,t0)" },
		{ "mov (%rdi),%ah", "movb (%rdi), %ah", "mov ah,BYTE PTR [rdi]",
		  "mov ah, byte ptr [rdi]", "t0=load1(rdi); rax=insert8(rax,0xff00,0) unknown" },
		{ "mov %cr3,%rax", "movq %cr3, %rax", "mov rax,cr3", "mov rax, cr3",
		  "rax=compute8()" },
		{ "movzbl %ah,%ecx", "movzbl %ah, %ecx", "movzx ecx,ah", "movzx ecx, ah",
		  "rcx=bits4(rax>>8&0xff)" },
		{ "movzwl 0x2(%rdi),%eax", "movzwl 2(%rdi), %eax", "movzx eax,WORD PTR [rdi+0x2]",
		  "movzx eax, word ptr [rdi + 0x2]", "rax=load2(rdi+0x2)" },
		{ "movsbq (%rdi),%rax", "movsbq (%rdi), %rax", "movsx rax,BYTE PTR [rdi]",
		  "movsx rax, byte ptr [rdi]", "rax=load1(rdi) signed" },
		{ "movslq %esi,%rsi", "movslq %esi, %rsi", "movsxd rsi,esi", "movsxd rsi, esi",
		  "rsi=add4(rsi) signed" },
		{ "cltq", "cltq", "cdqe", "cdqe", "rax=add4(rax) signed" },
		{ "lea -0x8(%rax,%rbx,4),%ecx", "leal -8(%rax,%rbx,4), %ecx",
		  "lea ecx,[rax+rbx*4-0x8]", "lea ecx, [rax + 4*rbx - 0x8]",
		  "rcx=add4(rax+rbx*4-0x8)" },
		{ "cmovl 0x8(%rdi),%rax", "cmovlq 8(%rdi), %rax", "cmovl rax,QWORD PTR [rdi+0x8]",
		  "cmovl rax, qword ptr [rdi + 0x8]", "t1=load8(rdi+0x8); rax=select8(rax,t1)" },
		{ "sete 0x3(%rdi)", "sete 3(%rdi)", "sete BYTE PTR [rdi+0x3]",
		  "sete byte ptr [rdi + 0x3]", "t0=compute1(); store1(rdi+0x3,t0)" },
		{ "xchg %rcx,%rbx", "xchgq %rbx, %rcx", "xchg rbx,rcx", "xchg rcx, rbx",
		  "t0=add8(rcx); rcx=add8(rbx); rbx=add8(t0)" },
		{ "xchg %rax,(%rax)", "xchgq %rax, (%rax)", "xchg QWORD PTR [rax],rax",
		  "xchg qword ptr [rax], rax",
		  "t0=load8(rax) atomic; store8(rax,rax) atomic; rax=add8(t0)" },
		{ "lock xadd %eax,(%rdi)", "lock xaddl %eax, (%rdi)",
		  "lock xadd DWORD PTR [rdi],eax", "lock xadd dword ptr [rdi], eax",
		  "t0=load4(rdi) atomic; t1=add4(t0+rax*1); store4(rdi,t1) atomic; rax=add4(t0)" },
		{ "lock orq $0x0,(%rsp)", "lock orq $0, (%rsp)", "lock or QWORD PTR [rsp],0x0",
		  "lock or qword ptr [rsp], 0", "" },
		{ "lock addl $0x0,-0x4(%rsp)", "lock addl $0, -4(%rsp)",
		  "lock add DWORD PTR [rsp-0x4],0x0", "lock add dword ptr [rsp - 4], 0", "" },
		{ "lock cmpxchg %rdx,(%rdi)", "lock cmpxchgq %rdx, (%rdi)",
		  "lock cmpxchg QWORD PTR [rdi],rdx", "lock cmpxchg qword ptr [rdi], rdx",
		  "t0=load8(rdi) atomic; compare8(t0,rax); store8(rdi,rdx) atomic; rax=add8(t0)" },
	};

	check_examples(examples, COUNT_OF(examples));
}

UNIT_TEST(segments)
{
	static const struct example examples[] = {
		{ "mov %fs:0x28,%rax", "movq %fs:40, %rax", "mov rax,QWORD PTR fs:0x28",
		  "mov rax, qword ptr fs:[0x28]", "rax=load8(fs+0x28)" },
		{ "mov %fs:0xfffffffffffffff8,%rax", "movq %fs:-8, %rax",
		  "mov rax,QWORD PTR fs:0xfffffffffffffff8", "mov rax, qword ptr fs:[-0x8]",
		  "rax=load8(fs-0x8)" },
		{ "add %fs:0x0,%rax", "addq %fs:0, %rax", "add rax,QWORD PTR fs:0x0",
		  "add rax, qword ptr fs:[0x0]", "load8(fs); rax=add8(rax+fs*1)" },
		{ "incq %gs:0x8(%rbx)", "incq %gs:8(%rbx)", "inc QWORD PTR gs:[rbx+0x8]",
		  "inc qword ptr gs:[rbx + 0x8]",
		  "t0=load8(rbx+gs*1+0x8); t0=add8(t0+0x1); store8(rbx+gs*1+0x8,t0)" },
		{ "mov %rdx,%gs:0x1a040(,%rax,8)", "movq %rdx, %gs:106560(,%rax,8)",
		  "mov QWORD PTR gs:[rax*8+0x1a040],rdx", "mov qword ptr gs:[8*rax + 0x1a040], rdx",
		  "store8(gs+rax*8+0x1a040,rdx)" },
		{ "mov %gs:0x10(%rbx,%rcx,4),%eax", "movl %gs:16(%rbx,%rcx,4), %eax",
		  "mov eax,DWORD PTR gs:[rbx+rcx*4+0x10]",
		  "mov eax, dword ptr gs:[rbx + 4*rcx + 0x10]",
		  "t2=add8(rbx+gs*1); rax=load4(t2+rcx*4+0x10)" },
		{ "mov %gs:-0x10(%rip),%rax", "movq %gs:-16(%rip), %rax",
		  "mov rax,QWORD PTR gs:[rip+0xfffffffffffffff0]",
		  "mov rax, qword ptr gs:[rip - 0x10]", "rax=load8(image+gs*1+0xff7)" },
	};

	check_examples(examples, COUNT_OF(examples));
}

UNIT_TEST(stack)
{
	static const struct example examples[] = {
		{ "push %rbx", "pushq %rbx", "push rbx", "push rbx",
		  "store8(rsp-0x8,rbx) implicit; rsp=add8(rsp-0x8)" },
		{ "push 0x8(%rsp)", "pushq 8(%rsp)", "push QWORD PTR [rsp+0x8]",
		  "push qword ptr [rsp + 0x8]",
		  "t0=load8(rsp+0x8); store8(rsp-0x8,t0) implicit; rsp=add8(rsp-0x8)" },
		{ "push $0xffffffffffffffff", "pushq $-1", "push 0xffffffffffffffff", "push -0x1",
		  "t0=add8(-0x1); store8(rsp-0x8,t0) implicit; rsp=add8(rsp-0x8)" },
		{ "pop (%rdi)", "popq (%rdi)", "pop QWORD PTR [rdi]", "pop qword ptr [rdi]",
		  "t0=load8(rsp) implicit; rsp=add8(rsp+0x8); store8(rdi,t0)" },
		{ "pop %rsp", "popq %rsp", "pop rsp", "pop rsp", "rsp=load8(rsp) implicit" },
		{ "popf", "popfq", "popf", "popfq", "load8(rsp) implicit; rsp=add8(rsp+0x8)" },
		{ "leave", "leave", "leave", "leave",
		  "rsp=add8(rbp); rbp=load8(rsp) implicit; rsp=add8(rsp+0x8)" },
		{ "enter $0x10,$0x0", "enter $16, $0", "enter 0x10,0x0", "enter 0x10, 0x0",
		  "store8(rsp-0x8,rbp) implicit; rsp=add8(rsp-0x8); rbp=add8(rsp); "
		  "rsp=add8(rsp-0x10)" },
	};

	check_examples(examples, COUNT_OF(examples));
}

UNIT_TEST(arithmetic)
{
	static const struct example examples[] = {
		{ "add $0xffffffffffffff80,%rsp", "addq $-128, %rsp", "add rsp,0xffffffffffffff80",
		  "add rsp, -0x80", "rsp=add8(rsp-0x80)" },
		{ "sub %rsi,%rdi", "subq %rsi, %rdi", "sub rdi,rsi", "sub rdi, rsi",
		  "rdi=add8(rdi+rsi*-1)" },
		{ "sub %eax,%eax", "subl %eax, %eax", "sub eax,eax", "sub eax, eax",
		  "rax=add4(0)" },
		{ "add $0x1,%al", "addb $1, %al", "add al,0x1", "add al, 0x1",
		  "rax=compute1(rax)" },
		{ "neg %rax", "negq %rax", "neg rax", "neg rax", "rax=add8(rax*-1)" },
		{ "shl %eax", "shll %eax", "shl eax,1", "shl eax", "rax=add4(rax*2)" },
		{ "shl $0x20,%rax", "shlq $32, %rax", "shl rax,0x20", "shl rax, 0x20",
		  "t0=add8(rax*1073741824); rax=add8(t0*4)" },
		{ "shl %cl,%rax", "shlq %cl, %rax", "shl rax,cl", "shl rax, cl",
		  "rax=compute8(rax,rcx)" },
		{ "imul $0xfffffffd,(%rax),%ebx", "imull $-3, (%rax), %ebx",
		  "imul ebx,DWORD PTR [rax],0xfffffffd", "imul ebx, dword ptr [rax], -0x3",
		  "t0=load4(rax); rbx=add4(t0*-3)" },
		{ "imul %rsi,%rdi", "imulq %rsi, %rdi", "imul rdi,rsi", "imul rdi, rsi",
		  "rdi=multiply8(rdi,rsi)" },
		{ "mul %rdx", "mulq %rdx", "mul rdx", "mul rdx",
		  "rax=multiply8(rax,rdx); rdx=compute8()" },
		{ "divb (%rdi)", "divb (%rdi)", "div BYTE PTR [rdi]", "div byte ptr [rdi]",
		  "t0=load1(rdi); rax=compute1(rax,t0)" },
		{ "cmpl $0xffffffff,(%rax)", "cmpl $-1, (%rax)", "cmp DWORD PTR [rax],0xffffffff",
		  "cmp dword ptr [rax], -0x1", "t0=load4(rax); compare4(t0-0x1)" },
	};

	check_examples(examples, COUNT_OF(examples));
}

UNIT_TEST(bits)
{
	static const struct example examples[] = {
		{ "and $0xfffffffffffffff0,%rsp", "andq $-16, %rsp", "and rsp,0xfffffffffffffff0",
		  "and rsp, -0x10", "rsp=bits8(rsp>>0&0xfffffffffffffff0)" },
		{ "andb $0xfe,(%rdi)", "andb $-2, (%rdi)", "and BYTE PTR [rdi],0xfe",
		  "and byte ptr [rdi], -0x2",
		  "t0=load1(rdi); t0=bits1(t0>>0&0xfe); store1(rdi,t0)" },
		{ "and $0xfe,%ah", "andb $-2, %ah", "and ah,0xfe", "and ah, -0x2",
		  "rax=bits8(rax>>0&0xfffffffffffffeff)" },
		{ "xor %al,%al", "xorb %al, %al", "xor al,al", "xor al, al",
		  "rax=bits8(rax>>0&0xffffffffffffff00)" },
		{ "or $0x2,%ah", "orb $2, %ah", "or ah,0x2", "or ah, 0x2",
		  "rax=insert8(rax,0x200,0x200)" },
		{ "or $0xffffffff,%eax", "orl $-1, %eax", "or eax,0xffffffff", "or eax, -0x1",
		  "rax=add4(0xffffffff)" },
		{ "orq $0x0,(%rsp)", "orq $0, (%rsp)", "or QWORD PTR [rsp],0x0",
		  "or qword ptr [rsp], 0x0", "t0=load8(rsp); t0=add8(t0); store8(rsp,t0)" },
		{ "or %esi,%eax", "orl %esi, %eax", "or eax,esi", "or eax, esi",
		  "rax=compute4(rax,rsi) bitwise" },
		{ "xor $0x4,%eax", "xorl $4, %eax", "xor eax,0x4", "xor eax, 0x4",
		  "rax=insert4(rax,0x4,0) unknown" },
		{ "test %rax,%rax", "testq %rax, %rax", "test rax,rax", "test rax, rax",
		  "compare8(rax)" },
		{ "test $0x80,%ch", "testb $-128, %ch", "test ch,0x80", "test ch, -0x80",
		  "bits8(rcx>>0&0x8000)" },
		{ "btq $0x23,(%rdi)", "btq $35, (%rdi)", "bt QWORD PTR [rdi],0x23",
		  "bt qword ptr [rdi], 0x23", "t0=load8(rdi); bits8(t0>>0&0x800000000)" },
		{ "btr $0x1,%eax", "btrl $1, %eax", "btr eax,0x1", "btr eax, 0x1",
		  "rax=bits4(rax>>0&0xfffffffd)" },
		{ "sar $0x3,%eax", "sarl $3, %eax", "sar eax,0x3", "sar eax, 0x3",
		  "rax=bits4(rax>>3&0x1fffffff) signed" },
	};

	check_examples(examples, COUNT_OF(examples));
}

UNIT_TEST(control)
{
	static const struct example examples[] = {
		{ "call *0x8(%rbx)", "callq *8(%rbx)", "call QWORD PTR [rbx+0x8]",
		  "call qword ptr [rbx + 0x8]", "t0=load8(rbx+0x8); call(t0)" },
		{ "call *%rax", "callq *%rax", "call rax", "call rax", "call(rax)" },
		{ "jmp *0x10", "jmpq *16", "jmp QWORD PTR ds:0x10", "jmp qword ptr [0x10]",
		  "t0=load8(0x10); jump(t0)" },
		{ "notrack jmp *0x8(,%rax,8)", "jmpq *%ds:8(,%rax,8)",
		  "notrack jmp QWORD PTR [rax*8+0x8]", "jmp qword ptr ds:[8*rax + 0x8]",
		  "t0=load8(rax*8+0x8); jump(t0)" },
		{ "jne dead <f+0xdead>", "jne 0xdead <f+0xdead>", "jne dead <f+0xdead>",
		  "jne 0xdead <f+0xdead>", "jump(image+0xdead) conditional" },
		{ "repz ret", "rep retq", "repz ret", "rep ret", "return()" },
		{ "ud1 (%eax),%eax", "ud1l (%eax), %eax", "ud1 eax,DWORD PTR [eax]",
		  "ud1 eax, dword ptr [eax]", "trap()" },
		{ "hlt", "hlt", "hlt", "hlt", "" },
		{ "xchg %ax,%ax", "nop", "xchg ax,ax", "nop", "" },
		{ "cs nopw 0x8(%rax,%rax,1)", "nopw %cs:8(%rax,%rax)",
		  "cs nop WORD PTR [rax+rax*1+0x8]", "nop word ptr cs:[rax + rax + 0x8]", "" },
		{ "prefetcht0 (%rax)", "prefetcht0 (%rax)", "prefetcht0 BYTE PTR [rax]",
		  "prefetcht0 byte ptr [rax]", "" },
	};

	check_examples(examples, COUNT_OF(examples));
}

UNIT_TEST(strings)
{
	static const struct example examples[] = {
		{ "rep stos %rax,%es:(%rdi)", "rep stosq %rax, %es:(%rdi)",
		  "rep stos QWORD PTR es:[rdi],rax", "rep stosq qword ptr es:[rdi], rax",
		  "store8(rdi,rax) repeated rcx; rdi=add8(rdi+rcx*8); rcx=add8(0)" },
		{ "rep movsl %ds:(%rsi),%es:(%rdi)", "rep movsl (%rsi), %es:(%rdi)",
		  "rep movs DWORD PTR es:[rdi],DWORD PTR ds:[rsi]",
		  "rep movsd dword ptr es:[rdi], dword ptr [rsi]",
		  "t0=load4(rsi) repeated rcx; store4(rdi,t0) repeated rcx #1; "
		  "rsi=add8(rsi+rcx*4); rdi=add8(rdi+rcx*4); rcx=add8(0)" },
		{ "lods %fs:(%rsi),%al", "lodsb %fs:(%rsi), %al", "lods al,BYTE PTR fs:[rsi]",
		  "lodsb al, byte ptr fs:[rsi]", "rax=load1(rsi+fs*1); rsi=add8(rsi+0x1)" },
		{ "repnz scas %es:(%rdi),%al", "repne scasb %es:(%rdi), %al",
		  "repnz scas al,BYTE PTR es:[rdi]", "repne scasb al, byte ptr es:[rdi]",
		  "load1(rdi) repeated rcx; rcx=compute8(); t0=compute8(); rdi=add8(rdi+t0*1)" },
		{ "outsb %ds:(%rsi),(%dx)", "outsb (%rsi), %dx", "outs dx,BYTE PTR ds:[rsi]",
		  "outsb dx, byte ptr [rsi]", "load1(rsi); rsi=add8(rsi+0x1)" },
	};

	check_examples(examples, COUNT_OF(examples));
}

UNIT_TEST(implicit_outputs)
{
	static const struct example examples[] = {
		{ "rdtsc", "rdtsc", "rdtsc", "rdtsc", "rax=compute8(); rdx=compute8()" },
		{ "syscall", "syscall", "syscall", "syscall",
		  "rax=compute8(); rcx=compute8(); r11=compute8()" },
		{ "cqto", "cqto", "cqo", "cqo", "rdx=compute8()" },
		{ "in (%dx),%al", "inb %dx, %al", "in al,dx", "in al, dx", "rax=compute1(rdx)" },
		{ "mulx (%rax),%rbx,%rcx", "mulxq (%rax), %rbx, %rcx",
		  "mulx rcx,rbx,QWORD PTR [rax]", "mulx rcx, rbx, qword ptr [rax]",
		  "t0=load8(rax); rcx=compute8(t0); rbx=compute8()" },
		{ "pcmpistri $0x1,(%rax),%xmm1", "pcmpistri $1, (%rax), %xmm1",
		  "pcmpistri xmm1,XMMWORD PTR [rax],0x1", "pcmpistri xmm1, xmmword ptr [rax], 0x1",
		  "load16(rax); rcx=compute8()" },
		{ "cmpxchg16b (%rsi)", "cmpxchg16b (%rsi)", "cmpxchg16b OWORD PTR [rsi]",
		  "cmpxchg16b xmmword ptr [rsi]",
		  "t0=load16(rsi); t0=compute8(t0); store16(rsi,t0); rax=compute8(); "
		  "rdx=compute8()" },
	};

	check_examples(examples, COUNT_OF(examples));
}

UNIT_TEST(floating_point_and_vectors)
{
	static const struct example examples[] = {
		{ "movups (%rdi),%xmm0", "movups (%rdi), %xmm0", "movups xmm0,XMMWORD PTR [rdi]",
		  "movups xmm0, xmmword ptr [rdi]", "xmm0=load16(rdi)" },
		{ "movq %xmm1,%rax", "movq %xmm1, %rax", "movq rax,xmm1", "movq rax, xmm1",
		  "rax=add8(xmm1)" },
		{ "movd %eax,%xmm1", "movd %eax, %xmm1", "movd xmm1,eax", "movd xmm1, eax",
		  "xmm1=add4(rax)" },
		{ "movsd %xmm0,0x8(%rdi)", "movsd %xmm0, 8(%rdi)", "movsd QWORD PTR [rdi+0x8],xmm0",
		  "movsd qword ptr [rdi + 0x8], xmm0", "store8(rdi+0x8,xmm0) float" },
		{ "movhps 0x8(%rdi),%xmm0", "movhps 8(%rdi), %xmm0",
		  "movhps xmm0,QWORD PTR [rdi+0x8]", "movhps xmm0, qword ptr [rdi + 0x8]",
		  "t0=load8(rdi+0x8); xmm0=compute8(t0)" },
		{ "vpxor %xmm1,%xmm1,%xmm2", "vpxor %xmm1, %xmm1, %xmm2", "vpxor xmm2,xmm1,xmm1",
		  "vpxor xmm2, xmm1, xmm1", "xmm2=add8(0)" },
		{ "addss (%rdi),%xmm0", "addss (%rdi), %xmm0", "addss xmm0,DWORD PTR [rdi]",
		  "addss xmm0, dword ptr [rdi]", "t0=load4(rdi) float; xmm0=compute8(t0)" },
		{ "pminsd (%rdi),%xmm0", "pminsd (%rdi), %xmm0", "pminsd xmm0,XMMWORD PTR [rdi]",
		  "pminsd xmm0, xmmword ptr [rdi]", "t0=load16(rdi); xmm0=compute8(t0)" },
		{ "vpmovzxbd (%rdi),%ymm0", "vpmovzxbd (%rdi), %ymm0",
		  "vpmovzxbd ymm0,QWORD PTR [rdi]", "vpmovzxbd ymm0, qword ptr [rdi]",
		  "t0=load8(rdi); xmm0=compute8(t0)" },
		{ "vpsllq (%rdi),%ymm1,%ymm0", "vpsllq (%rdi), %ymm1, %ymm0",
		  "vpsllq ymm0,ymm1,XMMWORD PTR [rdi]", "vpsllq ymm0, ymm1, xmmword ptr [rdi]",
		  "t1=load16(rdi); xmm0=compute8(xmm1,t1)" },
		{ "cvtsi2sdl (%rdi),%xmm0", "cvtsi2sdl (%rdi), %xmm0",
		  "cvtsi2sd xmm0,DWORD PTR [rdi]", "cvtsi2sd xmm0, dword ptr [rdi]",
		  "t0=load4(rdi); xmm0=compute8(t0)" },
		{ "cvttsd2si (%rdi),%eax", "cvttsd2si (%rdi), %eax",
		  "cvttsd2si eax,QWORD PTR [rdi]", "cvttsd2si eax, qword ptr [rdi]",
		  "t0=load8(rdi) float; rax=compute4(t0)" },
		{ "vcvtpd2psy (%rdi),%xmm0", "vcvtpd2psy (%rdi), %xmm0",
		  "vcvtpd2ps xmm0,YMMWORD PTR [rdi]", "vcvtpd2ps xmm0, ymmword ptr [rdi]",
		  "t0=load32(rdi) float; xmm0=compute8(t0)" },
		{ "vaddps 0x4(%rdi){1to16},%zmm1,%zmm2{%k1}{z}",
		  "vaddps 4(%rdi){1to16}, %zmm1, %zmm2 {%k1} {z}",
		  "vaddps zmm2{k1}{z},zmm1,DWORD BCST [rdi+0x4]",
		  "vaddps zmm2 {k1} {z}, zmm1, dword ptr [rdi + 0x4]{1to16}",
		  "t1=load4(rdi+0x4) float; xmm2=compute8(xmm1,t1)" },
		{ "vaddps {rn-sae},%zmm0,%zmm1,%zmm2", "vaddps {rn-sae}, %zmm0, %zmm1, %zmm2",
		  "vaddps zmm2,zmm1,zmm0{rn-sae}", "vaddps zmm2, zmm1, zmm0, {rn-sae}",
		  "xmm2=compute8(xmm1,xmm0)" },
		{ "vmovdqu8 %zmm16,(%rdi){%k1}", "vmovdqu8 %zmm16, (%rdi) {%k1}",
		  "vmovdqu8 ZMMWORD PTR [rdi]{k1},zmm16", "vmovdqu8 zmmword ptr [rdi] {k1}, zmm16",
		  "t0=compute8(xmm16); store(rdi,t0)" },
		{ "vpgatherdd %ymm2,(%rdi,%ymm1,4),%ymm0",
		  "vpgatherdd %ymm2, (%rdi,%ymm1,4), %ymm0",
		  "vpgatherdd ymm0,DWORD PTR [rdi+ymm1*4],ymm2",
		  "vpgatherdd ymm0, ymmword ptr [rdi + 4*ymm1], ymm2",
		  "t1=compute8(); t0=load4(rdi+t1*4); xmm0=compute8(t0,xmm2); xmm2=compute8()" },
		{ "fldt (%rdi)", "fldt (%rdi)", "fld TBYTE PTR [rdi]", "fld tbyte ptr [rdi]",
		  "load10(rdi) float" },
		{ "fistpll (%rdi)", "fistpll (%rdi)", "fistp QWORD PTR [rdi]",
		  "fistp qword ptr [rdi]", "t0=compute8(); store8(rdi,t0)" },
		{ "fadd %st(1),%st", "fadd %st(1), %st", "fadd st,st(1)", "fadd st, st(1)", "" },
	};

	check_examples(examples, COUNT_OF(examples));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(moves),
		cmocka_unit_test(segments),
		cmocka_unit_test(stack),
		cmocka_unit_test(arithmetic),
		cmocka_unit_test(bits),
		cmocka_unit_test(control),
		cmocka_unit_test(strings),
		cmocka_unit_test(implicit_outputs),
		cmocka_unit_test(floating_point_and_vectors),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
