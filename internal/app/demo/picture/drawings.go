package picture

const (
	teal   = 0x2f8f8b
	rust   = 0xc8603c
	red    = 0xd04a45
	yellow = 0xe6a92c
	sky    = 0x6ba3d0
	navy   = 0x3c5488
	olive  = 0x74894a
	plum   = 0x8d5a8e
	slate  = 0x566273
	rose   = 0xd9798a
)

// drawings are by product name.
var drawings = map[string]drawing{
	"Stoneware Mug": {teal, []shape{
		oval(shade, 68, 55, 15, 17), oval(back, 68, 55, 9, 11), box(body, 10, 22, 34, 68, 85), box(body, 0, 22, 30, 68, 50),
		box(cream, 0, 22, 62, 68, 68), oval(tint, 45, 30, 23, 5), oval(ink, 45, 30.5, 19.5, 3.2),
		line(cream, 2, 39, 21, 41, 11), line(cream, 2, 50, 21, 52, 13),
	}},
	"Wool Throw Blanket": {rust, []shape{
		box(shade, 9, 16, 66, 84, 85), box(body, 9, 17, 49, 83, 68), box(tint, 9, 19, 32, 81, 51),
		box(cream, 0, 30, 32, 35, 85), box(gold, 0, 38, 32, 40, 85), box(cream, 0, 65, 32, 70, 85), box(gold, 0, 60, 32, 62, 85),
		line(shade, 1, 24, 50, 76, 50), line(shade, 1, 24, 67, 76, 67),
	}},
	"Mushroom Table Lamp": {red, []shape{
		oval(gold, 50, 49, 18, 7), even(cream, 6, 45, 46, 42, 70, 34, 85),
		even(body, 22, 28, 16, 17, 50, 17, 50), oval(tint, 37, 29, 6, 4),
	}},
	"One-Size Rain Jacket": {yellow, []shape{
		even(shade, 4, 36, 28, 24, 34, 13, 72, 23, 75, 33, 50), even(body, 4, 38, 27, 30, 34, 29, 85), oval(body, 50, 24, 13, 13),
		oval(shade, 50, 25, 8, 8), line(ink, 1.4, 50, 33, 50, 85), line(shade, 2, 35, 64, 43, 68), line(shade, 2, 65, 64, 57, 68),
	}},
	"Linen Summer Shirt": {sky, []shape{
		even(body, 2, 40, 19, 26, 25, 13, 46, 25, 53, 30, 45, 30, 85), even(shade, 0, 41, 19, 50, 32),
		poly(cream, 1, 41, 17, 50, 31, 42, 36, 36, 22), poly(cream, 1, 59, 17, 50, 31, 58, 36, 64, 22), box(tint, 2, 56, 43, 66, 53),
		disc(cream, 50, 42, 1.3), disc(cream, 50, 53, 1.3), disc(cream, 50, 64, 1.3), disc(cream, 50, 75, 1.3),
	}},
	"Pour-Over Kettle": {slate, []shape{
		line(shade, 3.5, 34, 77, 21, 71), line(shade, 3.5, 22, 73, 20, 41), line(shade, 3.5, 21, 43, 11, 39),
		line(ink, 3, 62, 44, 81, 42), line(wood, 6, 80, 39, 86, 70), even(body, 4, 37, 38, 28, 85),
		box(shade, 2, 37, 34, 63, 39), disc(wood, 50, 30, 4.5), line(tint, 2.5, 41, 46, 36, 76),
	}},
	"Canvas Backpack": {olive, []shape{
		oval(wood, 50, 22, 10, 9), oval(back, 50, 22, 7, 6), box(shade, 4, 19, 56, 81, 80), box(body, 12, 26, 22, 74, 85),
		box(shade, 10, 26, 22, 74, 48), box(tint, 4, 34, 60, 66, 79), line(shade, 1, 37, 65, 63, 65),
		line(wood, 4, 39, 34, 39, 56), line(wood, 4, 61, 34, 61, 56), box(gold, 1, 36, 46, 42, 50), box(gold, 1, 58, 46, 64, 50),
	}},
	"Dot-Grid Notebook": {navy, []shape{
		box(cream, 3, 28, 18, 76, 83), box(body, 4, 25, 15, 73, 85), box(shade, 1, 25, 15, 31, 85), box(gold, 0, 64, 15, 67, 85),
		box(cream, 2, 37, 29, 58, 43), disc(body, 42, 36, 1.2), disc(body, 47.5, 36, 1.2), disc(body, 53, 36, 1.2),
	}},
	"Merino Beanie": {plum, []shape{
		disc(cream, 50, 22, 9), even(body, 26, 25, 27, 23, 78, 23, 78), line(shade, 1.5, 50, 33, 50, 66),
		line(shade, 1.5, 40, 36, 36, 66), line(shade, 1.5, 60, 36, 64, 66), box(shade, 5, 20, 65, 80, 85), box(gold, 1, 60, 71, 70, 79),
	}},
	"Cast Iron Pan": {slate, []shape{
		line(ink, 8, 58, 43, 86, 15), disc(back, 82, 19, 1.8), disc(ink, 44, 57, 28), disc(shade, 44, 57, 23),
		poly(cream, 12, 28, 46, 48, 40, 61, 55, 52, 73, 30, 69), disc(gold, 44, 56, 6.5),
	}},
	"Insulated Flask": {teal, []shape{
		oval(ink, 50, 17, 8, 7), oval(back, 50, 17, 5, 4), even(body, 6, 42, 25, 42, 31, 35, 37, 35, 85),
		box(ink, 2, 41, 18, 59, 28), box(cream, 0, 35, 54, 65, 68), even(shade, 0, 50, 56, 43, 66), line(tint, 2.5, 40, 40, 40, 51),
	}},
	"Beeswax Candle": {yellow, []shape{
		disc(cream, 50, 26, 14), even(gold, 8, 50, 12, 42, 34), oval(cream, 50, 29, 2, 3.5), line(ink, 1.2, 50, 32, 50, 41),
		box(body, 3, 35, 40, 65, 81), oval(tint, 50, 41, 15, 3), line(tint, 4, 41, 41, 41, 56), even(wood, 3, 24, 79, 30, 86),
	}},
	"Brass Fountain Pen": {navy, []shape{
		poly(gold, 1, 17, 83, 22, 68, 30, 64, 36, 70, 32, 78), line(ink, 0.8, 18, 82, 27, 73), line(ink, 8, 30, 70, 41, 59),
		line(body, 11, 38, 62, 82, 18), line(gold, 11.5, 56, 44, 59, 41), line(gold, 2, 64, 42, 80, 26),
	}},
	"Folding Camp Chair": {olive, []shape{
		line(ink, 2.5, 28, 58, 72, 85), line(ink, 2.5, 72, 58, 28, 85), line(ink, 2.5, 30, 17, 32, 58), line(ink, 2.5, 70, 17, 68, 58),
		even(body, 3, 29, 21, 32, 55), box(cream, 0, 31, 30, 69, 35), even(shade, 4, 31, 53, 22, 65),
		line(ink, 2.5, 21, 47, 25, 63), line(ink, 2.5, 79, 47, 75, 63), line(wood, 4, 17, 48, 32, 43), line(wood, 4, 83, 48, 68, 43),
	}},
	"Glazed Planter": {rust, []shape{
		poly(leaf, 14, 50, 58, 40, 30, 51, 8, 60, 30), poly(leaf, 12, 48, 58, 27, 45, 20, 22, 41, 34), poly(leaf, 12, 52, 58, 73, 46, 81, 25, 59, 35),
		even(body, 4, 31, 56, 37, 85), box(shade, 2, 28, 53, 72, 61), even(cream, 0, 33.7, 69, 34.5, 73),
	}},
	"Oak Chopping Board": {yellow, []shape{
		box(wood, 6, 43, 11, 57, 38), disc(back, 50, 18, 2.5), box(wood, 8, 27, 32, 73, 85), line(shade, 1, 34, 39, 34, 66), line(shade, 1, 66, 56, 66, 79),
		disc(gold, 50, 60, 12), disc(cream, 50, 60, 10), disc(gold, 50, 60, 8.5), line(cream, 1, 41, 60, 59, 60), line(cream, 1, 50, 51, 50, 69),
	}},
	"Weekly Desk Planner": {rose, []shape{
		box(cream, 4, 16, 27, 84, 84), box(body, 3, 16, 25, 84, 40), line(ink, 2.5, 30, 19, 30, 31), line(ink, 2.5, 70, 19, 70, 31),
		box(tint, 2, 22, 47, 38, 60), box(shadow, 2, 42, 47, 58, 60), box(gold, 2, 62, 47, 78, 60),
		box(shadow, 2, 22, 64, 38, 77), box(shade, 2, 42, 64, 58, 77), box(shadow, 2, 62, 64, 78, 77),
	}},
	"Trail Socks": {rust, []shape{
		poly(shade, 9, 54, 15, 76, 15, 76, 66, 50, 84, 38, 70, 54, 56), box(gold, 1, 54, 15, 76, 24),
		poly(body, 9, 33, 19, 55, 19, 55, 70, 29, 88, 17, 74, 33, 60), box(cream, 1, 33, 19, 55, 28), box(cream, 0, 33, 33, 55, 36), box(gold, 0, 33, 40, 55, 43),
	}},
	"Waffle Bath Towel": {sky, []shape{
		line(wood, 3.5, 15, 21, 85, 21), box(shade, 3, 31, 18, 74, 84), box(body, 4, 26, 17, 70, 76),
		box(cream, 0, 26, 62, 70, 66), box(cream, 0, 26, 68, 70, 69.5), box(tint, 0, 26, 30, 70, 31), box(tint, 0, 26, 40, 70, 41), box(tint, 0, 26, 50, 70, 51),
		box(tint, 0, 37, 20, 38, 62), box(tint, 0, 47.5, 20, 48.5, 62), box(tint, 0, 58, 20, 59, 62),
	}},
	"Straw Sun Hat": {yellow, []shape{
		oval(shade, 50, 66, 40, 14), oval(body, 50, 64, 40, 13), even(tint, 15, 33, 29, 29, 64, 29, 64),
		even(ink, 2, 29.8, 54, 29, 64), line(ink, 3.5, 68, 60, 80, 72), line(ink, 3.5, 68, 60, 71, 75),
	}},
	"Pocket Lantern": {red, []shape{
		oval(ink, 50, 26, 15, 15), oval(back, 50, 26, 13, 13), box(cream, 6, 35, 36, 65, 74), oval(gold, 50, 55, 7, 11),
		line(shade, 2, 35, 37, 35, 73), line(shade, 2, 65, 37, 65, 73), even(body, 3, 41, 25, 29, 39), box(body, 4, 30, 71, 70, 85), disc(cream, 50, 78, 2.5),
	}},
	"Ceramic Teapot": {navy, []shape{
		oval(shade, 75, 57, 14, 15), oval(back, 75, 57, 9, 10), poly(shade, 4, 30, 76, 17, 62, 10, 42, 19, 43, 30, 58), box(shade, 2, 37, 79, 63, 85),
		oval(body, 50, 60, 27, 23), oval(tint, 50, 39, 14, 4.5), disc(gold, 50, 32, 4), disc(cream, 38, 61, 3), disc(cream, 50, 63, 3), disc(cream, 62, 61, 3),
	}},
	"Coloured Pencil Tin": {red, []shape{
		box(leaf, 0, 31, 30, 39, 60), poly(wood, 0, 31, 30, 35, 19, 39, 30), box(gold, 0, 41, 24, 49, 60), poly(wood, 0, 41, 24, 45, 13, 49, 24),
		box(ink, 0, 51, 28, 59, 60), poly(wood, 0, 51, 28, 55, 17, 59, 28), box(tint, 0, 61, 33, 69, 60), poly(wood, 0, 61, 33, 65, 22, 69, 33),
		box(body, 4, 27, 50, 73, 85), box(shade, 1, 26, 48, 74, 53), box(cream, 2, 38, 61, 62, 75),
	}},
	"Round Wall Clock": {teal, []shape{
		disc(body, 50, 48, 33), disc(cream, 50, 48, 28), line(shade, 2, 50, 23, 50, 28), line(shade, 2, 50, 68, 50, 73),
		line(shade, 2, 25, 48, 30, 48), line(shade, 2, 70, 48, 75, 48), line(ink, 3, 50, 48, 38, 39), line(ink, 2, 50, 48, 67, 35), disc(gold, 50, 48, 3),
	}},
	"Picnic Blanket": {red, []shape{
		oval(wood, 50, 42, 16, 16), oval(back, 50, 42, 13, 13), box(cream, 7, 15, 44, 85, 84), box(tint, 0, 15, 52, 85, 60), box(tint, 0, 15, 68, 85, 76),
		box(body, 0, 22, 44, 29, 84), box(body, 0, 46, 44, 54, 84), box(body, 0, 71, 44, 78, 84), box(wood, 1, 33.5, 42, 38, 85), box(wood, 1, 62, 42, 66.5, 85),
	}},
	"Noodle Bowl": {plum, []shape{
		line(wood, 2, 48, 48, 84, 17), line(wood, 2, 54, 49, 89, 25), oval(gold, 47, 50, 25, 10), oval(cream, 36, 45, 7, 5), oval(leaf, 58, 46, 6, 3),
		box(shade, 2, 38, 78, 62, 85), even(body, 20, 17, 49, 17, 49, 24, 81), box(cream, 1, 17, 49, 83, 53),
	}},
	"Letter Paper Set": {rose, []shape{
		even(shade, 2, 50, 24, 18, 48, 18, 60), box(cream, 1, 27, 20, 73, 70), line(tint, 1.5, 34, 30, 58, 30), line(tint, 1.5, 34, 37, 66, 37), line(tint, 1.5, 34, 44, 66, 44),
		even(body, 2, 50, 68, 18, 47, 18, 85), even(tint, 2, 50, 61, 19, 85), disc(gold, 50, 66, 4.5),
	}},
	"Slim-Fit Work Trousers": {navy, []shape{
		even(body, 1.5, 33, 15, 30, 36, 31, 85, 44, 85, 50, 39), box(wood, 1, 32.5, 16, 67.5, 21), box(gold, 1, 47, 15.5, 53, 21.5),
		line(shade, 1.2, 50, 22, 50, 37), line(tint, 1.2, 40, 23, 33, 31), line(tint, 1.2, 60, 23, 67, 31), box(tint, 1, 30.5, 80, 45, 85), box(tint, 1, 55, 80, 69.5, 85),
	}},
	"Glass Carafe": {sky, []shape{
		even(cream, 7, 38, 16, 38, 16, 44, 28, 43, 40, 29, 62, 31, 85), even(body, 6, 37.5, 54, 37.5, 54, 32, 63, 33.5, 82.5), oval(tint, 50, 16, 12, 2),
		disc(gold, 55, 68, 7), disc(cream, 55, 68, 5.5), disc(gold, 55, 68, 4.5), line(tint, 2, 38, 63, 38, 76),
	}},
	"Two-Person Tent": {olive, []shape{
		disc(gold, 79, 22, 7), line(ink, 0.8, 50, 27, 7, 84), line(ink, 0.8, 50, 27, 93, 84), line(wood, 2, 46, 18, 53, 31), line(wood, 2, 54, 18, 47, 31),
		even(body, 2, 50, 24, 15, 85), poly(shade, 2, 50, 24, 85, 85, 50, 85), even(ink, 1, 50, 44, 38, 85), poly(tint, 1, 50, 44, 38, 85, 33, 74),
	}},
}
