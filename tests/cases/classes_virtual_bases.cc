struct Named {
	long id;
	virtual long area();
};
struct Sized {
	long width, height;
};
struct Left : virtual Named, virtual Sized {
	long left;
	virtual long side();
};
struct Right : virtual Named {
	long right;
	virtual long edge();
};
struct Both : Left, Right {
	long both;
	virtual long all();
};

long Named::area()
{
	return id;
}
long Left::side()
{
	return left;
}
long Right::edge()
{
	return right;
}
long Both::all()
{
	return both;
}

extern "C" {
// in direct: Named +0x8 (id)
long direct(Left *p)
{
	return p->id;
}

// in second: Sized +0x8 (height)
// not in second: Named
long second(Left *p)
{
	return p->height;
}

// in inherited: Sized +0 (width)
long inherited(Both *p)
{
	return p->width;
}

// in dispatched: calls: Named::area
long dispatched(Right *p)
{
	return p->area() + 1;
}
}
