CREATE TABLE `queue_outcomes` (
	`digest` varbinary(12) NOT NULL,
	`at_ms` bigint NOT NULL,
	`refusal` mediumblob,
	CONSTRAINT `queue_outcomes_digest` PRIMARY KEY(`digest`)
);
--> statement-breakpoint
CREATE INDEX `by_time` ON `queue_outcomes` (`at_ms`);