| Opens a helper in a section of its own, so that the linker leaves it out if nothing calls it.
| Arguments are on the stack, the result is in D0 or D0:D1, and D0, D1, A0 and A1 are scratch.
	.macro	routine name
	.section .text.\name, "ax"
	.balign	2
	.globl	\name
	.type	\name, @function
\name:
	.endm
