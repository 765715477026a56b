// only with: g++
// only with: clang++ -fstandalone-debug
#include <map>
struct A {
	virtual int fa();
	virtual ~A();
	long a;
};
struct B {
	virtual int fb();
	virtual int fb2();
	long b;
};
struct C : A, B {
	int fb() override;
	virtual int fc();
	long c;
	C();
};
struct V {
	long v;
	virtual int fv();
};
struct L : virtual V {
	long l;
};
struct R : virtual V {
	long r;
};
struct D : L, R {
	long d;
};
struct Empty {
};
struct E : Empty {
	int e;
	static int count;
};
namespace ns
{
template <class T> struct Box {
	int n;
	T val;
};
struct Outer {
	struct Inner {
		int p, q;
	} in;
	enum class M : char {
		X,
		Y
	} m;
};
} // namespace ns
struct P {
	int x, y;
};
struct G {
	long id;
	~G();
};
void may_throw();
int E::count;
int C::fb()
{
	return b + c;
}
C::C()
{
	c = 1;
}
int A::fa()
{
	return 1;
}
A::~A()
{
}
int B::fb()
{
	return 2;
}
int V::fv()
{
	return 3;
}

/* Multiple and virtual inheritance. */

// in multi: C +0x8 (a)
// in multi: C +0x18 (b)
// in multi: C +0x20 (c)
extern "C" long multi(C *p)
{
	return p->a + p->b + p->c;
}

// in dyn: C +0x20 (c)
extern "C" long dyn(A *q)
{
	C *c = dynamic_cast<C *>(q);
	return c ? c->c : 0;
}

/* Virtual calls. */

// in vcall_second: # calls: B::fb2
extern "C" int vcall_second(C *p)
{
	return p->fb2() + 1;
}

// in vcall_own: # calls: C::fc
// in vcall_own: # calls: A::fa
extern "C" int vcall_own(C *p)
{
	return p->fc() + p->fa();
}

// in vdelete: # calls: A::~A
extern "C" void vdelete(A *p)
{
	delete p;
}

/* Templates and landing pads. */

// in templ: ns::Box<P> +0x8 (val.y)
// in templ: ns::Outer +0x4 (in.q)
extern "C" int templ(ns::Box<P> *b, ns::Outer *o)
{
	o->m = ns::Outer::M::Y;
	return b->val.y + o->in.q;
}

// in pad: P +0x4 (y)
// in pad: C +0x20 (c)
extern "C" long pad(P *p, C *c)
{
	G g{ 1 };
	try {
		may_throw();
	} catch (P &e) {
		return e.y + c->c;
	}
	return p->x;
}

/* A class with a vtable is a base, not an element. */

// not in downcast: B +0 (_vptr
extern "C" long downcast(B *q)
{
	return static_cast<C *>(q)->c;
}

/* References are spelled as in the source, and are never subscripted. */

// in refs: [p.y]
// in refs: [q->x]
// in refs: [n]
extern "C" int refs(P &p, P *&q, int &n, P &&r)
{
	return p.y + q->x + n + r.y;
}

// not in map_find: __y[2]
extern "C" int map_find(std::map<int, P> &m, int k)
{
	auto i = m.find(k);
	return i == m.end() ? 0 : i->second.y;
}
