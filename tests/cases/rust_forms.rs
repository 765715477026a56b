// levels: -O2
#![allow(improper_ctypes_definitions, dead_code)]
pub struct Pt {
    x: i32,
    y: i64,
    z: u8,
}
pub struct Node {
    val: u64,
    next: Option<Box<Node>>,
    pt: Box<Pt>,
}
pub enum Shape {
    Circle { r: u64 },
    Rect { w: u32, h: u64 },
    Ptr(Box<Pt>),
    Nil,
}
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    A,
    B,
    C,
}
pub struct Cfg {
    mode: Mode,
    name: String,
    items: Vec<Pt>,
    t: (u32, u64),
    arr: [u32; 4],
    o: Option<u32>,
    f: fn(u32) -> u32,
}
pub trait Tr {
    fn one(&self) -> u32;
    fn two(&self) -> u32;
}
static mut G: Pt = Pt { x: 1, y: 2, z: 3 };

/* Structs, boxes, slices, vectors and enums. */

// in field: (y) [p
#[no_mangle]
pub fn field(p: &Pt) -> i64 {
    p.y
}

// in boxed: (pt)
// in boxed: (x)
#[no_mangle]
pub fn boxed(n: &Node) -> i32 {
    n.pt.x
}

// in slice_at: (x)
#[no_mangle]
pub fn slice_at(s: &[Pt], i: usize) -> i32 {
    s[i].x
}

/* A Vec keeps its elements as bytes, and some versions of rustc describe no typed pointer. */
// in vec_at: (items.len)
// not in vec_at: u8 +0
#[no_mangle]
pub fn vec_at(c: &Cfg, i: usize) -> i32 {
    c.items[i].x
}

// in area: (tag)
// in area: (Rect.w)
#[no_mangle]
pub fn area(s: &Shape) -> u64 {
    match s {
        Shape::Circle { r } => *r ^ 3,
        Shape::Rect { w, h } => *w as u64 ^ *h,
        Shape::Ptr(p) => p.y as u64,
        Shape::Nil => 0,
    }
}

// in set_mode: mode = C]
#[no_mangle]
pub fn set_mode(c: &mut Cfg) {
    c.mode = Mode::C
}

// in tuple: (arr[])
#[no_mangle]
pub fn tuple(c: &Cfg, i: usize) -> u64 {
    c.t.1 ^ c.arr[i & 3] as u64
}

// in dynamic: (vtable)
// not in dynamic: usize
#[no_mangle]
pub fn dynamic(t: &dyn Tr) -> u32 {
    t.two() ^ 1
}

// in dynamic_boxed: (vtable)
// not in dynamic_boxed: usize
#[no_mangle]
pub fn dynamic_boxed(t: &Box<dyn Tr>) -> u32 {
    t.one() ^ 1
}
