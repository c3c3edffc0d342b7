<?php

declare( strict_types=1 );

namespace Shelfrank;

use PHPUnit\Framework\TestCase;

final class PagesTest extends TestCase {
	public function test_one_list_is_merged_into_itself(): void {
		mt_srand( 1 );
		for ( $round = 0; $round < 500; $round++ ) {
			$ids = range( 1, mt_rand( 1, 12 ) );
			shuffle( $ids );
			$ranked = mt_rand( 0, count( $ids ) );
			$list   = [];
			foreach ( $ids as $index => $id ) {
				$reason      = $index < $ranked ? Picks::RANKED : Picks::FILLED;
				$list[ $id ] = mt_rand( 0, 3 ) === 0 ? Picks::PINNED : $reason;
			}
			$this->assertSame( $list, Picks::merge( [ $list ] ) );
		}
	}

	public function test_a_carts_lists_add_up(): void {
		$lists = [
			[ 1 => 'RANKED', 9 => 'PINNED', 2 => 'RANKED', 5 => 'FILLED', 6 => 'FILLED' ],
			[ 3 => 'RANKED', 9 => 'PINNED', 2 => 'RANKED', 6 => 'RANKED' ],
			[ 4 => 'RANKED', 9 => 'PINNED', 2 => 'RANKED', 1 => 'FILLED' ],
		];
		$this->assertSame( [ 2 => 'RANKED', 9 => 'PINNED', 1 => 'RANKED', 3 => 'RANKED', 4 => 'RANKED', 6 => 'RANKED', 5 => 'FILLED' ], Picks::merge( $lists ) );
	}

	public function test_a_click_counts_for_seven_days(): void {
		$now    = 1800000000;
		$clicks = [ '1.home.' . ( $now - WEEK_IN_SECONDS + 1 ), '2.home.' . ( $now - WEEK_IN_SECONDS ), "3.<b>.$now", "x.home.$now", '4.home', "5.old.$now", "5.new.$now", '' ];
		$this->assertSame( [ 1 => 'home', 5 => 'new' ], Tracking::read_clicks( implode( '~', $clicks ), $now ) );
	}

	public function test_a_title_is_neither_markup_nor_a_shortcode(): void {
		$this->assertSame( '&lt;b&gt; &amp; &#91;products&#93;', Shelves::text( '<b> & [products]' ) );
	}

	public function test_a_hook_that_throws_leaves_the_page_as_it_was(): void {
		Hooks::filter(
			'title',
			function ( string $title, int $id ): string {
				ob_start();
				echo 'half a shelf';
				return $title . intdiv( 12, $id );
			}
		);
		$buffers = ob_get_level();
		$this->assertSame( 'Mug', \Site::$hooks['title']( 'Mug', 0 ) );
		$this->assertNull( \Site::$hooks['title']( null, 1 ) );
		$this->assertSame( [ $buffers, 2 ], [ ob_get_level(), count( \Site::$log ) ] );

		Hooks::filter( 'id', fn ( int $id ): int => $id + 1 );
		$this->assertSame( 13, \Site::$hooks['id']( '12', 'one more argument' ) );
	}
}
