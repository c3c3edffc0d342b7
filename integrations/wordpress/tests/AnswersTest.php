<?php

declare( strict_types=1 );

namespace Shelfrank;

use PHPUnit\Framework\TestCase;

final class AnswersTest extends TestCase {
	protected function tearDown(): void {
		\Site::$answer = null;
	}

	private static function answer( Question $question, int $status, string $body ): array {
		\Site::$answer = [ $status, $body ];
		return ( new Client( new Settings() ) )->answer( [ $question ] )[0];
	}

	private static function shelf(): Question {
		return Question::shelf( new Shelf( 'home', 'Home', 'BEST_SELLERS', 4, true ), new Place(), 4 );
	}

	public function test_only_a_posts_id_names_a_post(): void {
		$items = array_map( fn ( string $id ): array => [ 'product' => [ 'id' => $id ] ], [ '12', '12-B', '013', '1e3', '-4', "15\n", '99999999999999999999', '7' ] );
		$this->assertSame( [ 12 => 'RANKED', 7 => 'RANKED' ], self::shelf()->read( [ 'items' => $items ] ) );
	}

	public function test_a_deleted_shelf_is_an_empty_one(): void {
		$this->assertSame( [], self::answer( self::shelf(), 200, '{"data":{"q0":null}}' ) );
	}

	public function test_nonsense_is_never_taken_for_a_list(): void {
		$values = [
			'7',
			'"text"',
			'{"other":1}',
			'{"items":null}',
			'{"items":"text"}',
			'{"items":[null]}',
			'{"items":["text"]}',
			'{"items":[{"product":{"id":12}}]}',
			'{"items":[{"reason":"<b>","product":{"id":"12"}}]}',
			json_encode( array_fill( 0, 101, [ 'product' => [ 'id' => '12' ] ] ) ),
		];
		$bodies = [ '', '<html>', '"text"', '[]', '{"data":[]}', '{"data":{"other":1}}', '{"errors":"text"}', '{"data":{"q0":{"items":[' ];
		foreach ( [ ...$bodies, ...array_map( fn ( string $value ): string => "{\"data\":{\"q0\":$value}}", $values ) ] as $body ) {
			foreach ( [ self::shelf(), Question::badges( 3 ) ] as $question ) {
				$this->assertSame( Failure::NONSENSE, failure_of( fn () => self::answer( $question, 200, $body ) ), $body );
			}
		}
	}

	public function test_each_failure_is_named(): void {
		$cases = [
			[ Failure::REDIRECTED, 301, '' ],
			[ Failure::STATUS, 502, '<html>' ],
			[ Failure::STATUS, 500, '{"data":{"q0":null}}' ],
			[ Failure::TROUBLE, 200, '{"data":{"q0":null},"errors":[{"message":"busy","extensions":{"code":"BUSY"}}]}' ],
		];
		foreach ( $cases as [ $kind, $status, $body ] ) {
			$this->assertSame( $kind, failure_of( fn () => self::answer( self::shelf(), $status, $body ) ), $body );
		}
	}

	public function test_categories_of_one_name_are_told_apart(): void {
		$holder  = fn ( string $id, ?array $category ): array => [ 'productId' => $id, 'badge' => [ 'rank' => 1, 'category' => $category ] ];
		$holders = [
			$holder( '1', [ 'id' => 'a', 'name' => 'Shoes', 'parent' => [ 'name' => 'Men' ] ] ),
			$holder( '2', [ 'id' => 'b', 'name' => 'Shoes', 'parent' => [ 'name' => 'Women' ] ] ),
			$holder( '3', [ 'id' => 'c', 'name' => 'Hats', 'parent' => [ 'name' => 'Men' ] ] ),
			$holder( '4', null ),
		];
		$this->assertSame( [ 1 => [ 1, 'Men › Shoes' ], 2 => [ 1, 'Women › Shoes' ], 3 => [ 1, 'Hats' ], 4 => [ 1, '' ] ], Question::badges( 3 )->read( $holders ) );
	}
}
