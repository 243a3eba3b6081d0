CREATE TABLE `restatements` (
	`shop_id` int unsigned NOT NULL,
	`sku_key` varbinary(1536) NOT NULL,
	`is_whole` boolean NOT NULL DEFAULT false,
	CONSTRAINT `restatements_shop_id_sku_key_pk` PRIMARY KEY(`shop_id`,`sku_key`)
);
--> statement-breakpoint
ALTER TABLE `cost_changes`
	ADD `cause` enum('person','receipt','restated') DEFAULT 'person' NOT NULL,
	ADD `after_seq` bigint unsigned DEFAULT 0 NOT NULL,
	ADD `had_cost` boolean DEFAULT false NOT NULL,
	ADD `revalued` decimal(30,4),
	ADD `owned` bigint,
	ADD `worth` decimal(30,4),
	ADD `received` decimal(30,4);
--> statement-breakpoint
ALTER TABLE `skus`
	ADD `worth` decimal(30,4),
	ADD `costed_at_ms` bigint;
--> statement-breakpoint
ALTER TABLE `ledger`
	ADD `owned` bigint,
	ADD `value` decimal(30,4),
	ADD `revalued` decimal(30,4),
	ADD `worth` decimal(30,4),
	ADD `unit_cost` decimal(14,4),
	ADD `lots` mediumtext;
--> statement-breakpoint
ALTER TABLE `trial_ledger`
	ADD `owned` bigint,
	ADD `value` decimal(30,4),
	ADD `revalued` decimal(30,4),
	ADD `worth` decimal(30,4),
	ADD `unit_cost` decimal(14,4),
	ADD `lots` mediumtext;
--> statement-breakpoint
UPDATE `skus` SET `worth` = (`actual` + `unsellable` + `in_transit`) * `unit_cost` WHERE `unit_cost` IS NOT NULL;
--> statement-breakpoint
-- The ledger stays as it is. Each earlier cost learns its cause, its place and its amount, so that old periods add up.
UPDATE `cost_changes` JOIN (
	SELECT c.`shop_id`, c.`id`, MIN(l.`seq`) AS `seq` FROM `shops`
	STRAIGHT_JOIN `ledger` l FORCE INDEX (`by_cause`) ON l.`shop_id` = `shops`.`id` AND l.`kind` = 'receive'
	STRAIGHT_JOIN `cost_changes` c FORCE INDEX (`by_sku`)
		ON c.`shop_id` = l.`shop_id` AND c.`sku_key` = l.`sku_key` AND c.`at_ms` = l.`at_ms` AND c.`actor` = l.`actor`
	GROUP BY c.`shop_id`, c.`id`
) receipt USING (`shop_id`, `id`) SET `cause` = 'receipt', `after_seq` = receipt.`seq`;
--> statement-breakpoint
-- A cost that is dated after its successor never applied.
UPDATE `cost_changes` JOIN (
	SELECT c.`shop_id`, c.`id`,
		MIN(c.`at_ms`) OVER (PARTITION BY c.`shop_id`, s.`first_seq` ORDER BY c.`id` DESC ROWS UNBOUNDED PRECEDING) AS `first_ms`
	FROM `cost_changes` c JOIN `skus` s USING (`shop_id`, `sku_key`)
) later USING (`shop_id`, `id`) SET `at_ms` = later.`first_ms` WHERE `at_ms` > later.`first_ms`;
--> statement-breakpoint
-- For a moment, `owned` has the units that came between a cost and the one before it.
UPDATE `cost_changes` JOIN (
	SELECT `shop_id`, MAX(`id`) AS `id`, MAX(`seq`) AS `seq`, SUM(`units`) AS `units` FROM (
		SELECT events.*, SUM(SIGN(`id`)) OVER (
				PARTITION BY `shop_id`, `first_seq` ORDER BY `at_ms`, `seq`, `id` ROWS UNBOUNDED PRECEDING
			) - SIGN(`id`) AS `costs_before`
		FROM (
			SELECT c.`shop_id`, s.`first_seq`, c.`at_ms`, c.`id`, 0 AS `seq`, 0 AS `units`
			FROM `cost_changes` c JOIN `skus` s USING (`shop_id`, `sku_key`)
			UNION ALL
			SELECT l.`shop_id`, s.`first_seq`, l.`at_ms`, 0, l.`seq`, COALESCE(l.`units_change`, l.`actual_change`)
				+ IF(l.`kind` IN ('send', 'arrive', 'send_back', 'lose'), COALESCE(l.`incoming_change`, 0), 0)
			FROM (SELECT `shop_id`, MAX(`at_ms`) AS `last_ms` FROM `cost_changes` GROUP BY `shop_id`) costed
			STRAIGHT_JOIN `ledger` l FORCE INDEX (PRIMARY) ON l.`shop_id` = costed.`shop_id` AND l.`at_ms` < costed.`last_ms`
			STRAIGHT_JOIN `skus` s ON s.`shop_id` = l.`shop_id` AND s.`sku_key` = l.`sku_key`
			WHERE l.`actual_change` <> 0 OR l.`units_change` <> 0 OR l.`kind` = 'lose'
		) events
	) numbered GROUP BY `shop_id`, `first_seq`, `costs_before`
) earlier USING (`shop_id`, `id`) SET `owned` = earlier.`units`, `after_seq` = GREATEST(`after_seq`, earlier.`seq`);
--> statement-breakpoint
UPDATE `cost_changes` JOIN (
	SELECT c.`shop_id`, c.`id`, LAG(c.`unit_cost`) OVER own AS `earlier_cost`,
		SUM(COALESCE(c.`owned`, 0)) OVER own AS `units`, MAX(c.`after_seq`) OVER own AS `seq`
	FROM `cost_changes` c JOIN `skus` s USING (`shop_id`, `sku_key`)
	WINDOW own AS (PARTITION BY c.`shop_id`, s.`first_seq` ORDER BY c.`id`)
) known USING (`shop_id`, `id`) SET
	`after_seq` = known.`seq`,
	`had_cost` = known.`earlier_cost` IS NOT NULL,
	`received` = IF(`cause` = 'receipt', COALESCE(known.`units` * (`unit_cost` - known.`earlier_cost`), 0), NULL),
	`revalued` = IF(`cause` = 'receipt' AND known.`earlier_cost` IS NOT NULL, NULL,
		known.`units` * (COALESCE(`unit_cost`, 0) - COALESCE(known.`earlier_cost`, 0)));
--> statement-breakpoint
UPDATE `cost_changes` SET `owned` = NULL;
