# What ACE is known to send in place of what a scenario expects.
# Each pin holds the exact messages of every list that differs at one step. Differing in another way, or not at all,
# turns the run red. "ace-trade pin RUN" edits this file, and a run refuses an entry that has no reason.
# Sources are lines of ACEmulator/ACE at commit 7b47913.

format: 3
divergences:
  # Where the research document is wrong about ACE.
  - id: D1
    title: RegisterTrade names the asker as initiator
    kind: document
    claims: [HAPPY.4, HAPPY.6, QUIRK.1]
    reason: >-
      The document has both copies name the invited player twice. ACE tells the asker (asker, invited) and the invited
      player (asker, asker). The second copy is sent by the same method, run again on the invited player, for whom the
      partner is the asker.
    source: Source/ACE.Server/WorldObjects/Player_Trade.cs:80, :98
    errata:
      - where: Happy path, step 3
        says: A's RegisterTrade has B's guid in both fields, which looks like a bug.
        should: A's RegisterTrade has initiator=A and partner=B.
      - where: Happy path, step 5
        says: B's RegisterTrade has B's guid in both fields.
        should: B's RegisterTrade has initiator=A and partner=A. The method runs on B here, so its tradePartner is A.
      - where: ACE quirks, item 1
        says: The initiator field is wrong, since both copies name the invited player twice.
        should: >-
          The initiator field names the asker in both copies, and the partner field names the recipient's partner. Only
          the invited player's copy has one guid twice.
    seen:
      - scenario: open/registers-both
        step: alice opens a trade with bob
        received:
          alice ui:
            - RegisterTrade initiator=alice partner=bob stamp=0
          bob ui:
            - RegisterTrade initiator=alice partner=alice stamp=0

  - id: D2
    title: A refused trade empties both offers
    kind: document
    claims: [FAIL.12, HAPPY.19, FAIL.16]
    reason: >-
      The document has the offers survive a refusal for a busy, overloaded or full player. The method that sends
      ClearTradeAcceptance also empties the offer, and nothing tells the clients. If both accept again, an empty trade
      completes.
    source: Source/ACE.Server/WorldObjects/Player_Trade.cs:190
    errata:
      - where: Happy path, step 8, VerifyTrade_Inventory
        says: After ClearTradeAcceptance the trade is open and the items are still offered.
        should: >-
          After ClearTradeAcceptance the trade is open, but the server has emptied both offers and sends nothing else to
          say so.
      - where: Failure paths, "Busy at finalize"
        says: The window stays open and keeps its items.
        should: >-
          The trade stays open and both offers are emptied. The items stay with their owners, who must offer them again.
      - where: Failure paths, "Inventory can't accept at finalize"
        says: The window stays open and keeps its items.
        should: The trade stays open and both offers are emptied. If both accept again, an empty trade completes.
    seen:
      - scenario: busy/keeps-the-offer
        step: bob accepts
        received:
          alice ui:
            - AcceptTrade who=bob
            - Transient text="{bob} has accepted the offer"
            - Transient text="The items are being traded"
            - WeenieError code=TradeComplete(0x529)
            - ResetTrade who=alice
          alice world: []
          bob ui:
            - AcceptTrade who=bob
            - Transient text="You have accepted the offer"
            - Transient text="The items are being traded"
            - WeenieError code=TradeComplete(0x529)
            - ResetTrade who=bob
          bob world: []
      - scenario: capacity/keeps-the-offer
        step: bob accepts (2)
        received:
          alice ui:
            - AcceptTrade who=bob
            - Transient text="{bob} has accepted the offer"
            - Transient text="The items are being traded"
            - WeenieError code=TradeComplete(0x529)
            - ResetTrade who=alice
          alice world: []
          bob ui:
            - AcceptTrade who=bob
            - Transient text="You have accepted the offer"
            - Transient text="The items are being traded"
            - WeenieError code=TradeComplete(0x529)
            - ResetTrade who=bob
          bob world: []

  - id: D3
    title: A refused unique item comes with a chat line
    kind: document
    claims: [FAIL.10]
    reason: >-
      The document has TradeFailure arrive with no readable cause. The check on uniques first sends the offerer a line
      of chat. That line names the offerer, although it is the partner who is at the limit.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:3859-3864
    errata:
      - where: Failure paths, "Unique-item cap"
        says: The client gets TradeFailure with the reason None, and no cause that a player can read.
        should: >-
          The offerer first gets a broadcast chat line that gives the item and its limit, and then TradeFailure with the
          reason None. The line names the offerer, although the partner is the one at the limit.
    seen:
      - scenario: offer-refused/unique-without-a-word
        step: alice offers dagger
        received:
          alice ui:
            - Chat text="{alice} cannot pick up more than 1 {dagger}!" type=Broadcast(0x0)
            - TradeFailure item=dagger reason=None(0x0)

  - id: D4
    title: The opening checks run again after the approach
    kind: document
    claims: [QUIRK.9]
    reason: >-
      The document has a successful approach always open the trade. ACE repeats the checks on trading and combat for the
      invited player, after it has sent the asker RegisterTrade. If one fails, the asker has a window, the invited
      player gets the error, and no trade exists.
    source: Source/ACE.Server/WorldObjects/Player_Trade.cs:56-67, :80-82
    errata:
      - where: Happy path, step 4
        says: The call on B goes straight to the branch that starts the trade.
        should: >-
          The call on B first repeats the checks that neither player is trading or in combat. If one fails, B gets its
          WeenieError and no trade starts, although A already has RegisterTrade.
      - where: ACE quirks, item 6
        says: Once the asker's approach succeeds, the trade always starts.
        should: >-
          The distance is not checked again, but trading and combat are. A change in either during the approach stops
          the trade.
    seen:
      - scenario: open/combat-during-the-approach
        step: alice comes back within reach
        received:
          bob ui:
            - WeenieError code=NotAtPeace(0x455)

  # Suspected defects. Their scenarios expect the safe behaviour, so a fixed ACE shows the pin as stale.
  - id: B1
    title: An accept from before the trade counts in it
    kind: defect
    claims: [SILENT.4]
    reason: >-
      An accept with no trade open is stored, and opening a trade does not clear it. The partner's first accept then
      completes a trade that the player never accepted. An offer clears it, so that trade is an empty one. To fix it,
      clear TradeAccepted for both players where the trade opens, or ignore an accept from a player who is not trading.
    source: Source/ACE.Server/WorldObjects/Player_Trade.cs:87-96, :201
    seen:
      - scenario: defect/accept-from-before-the-trade
        step: bob accepts
        received:
          alice ui:
            - AcceptTrade who=bob
            - Transient text="{bob} has accepted the offer"
            - Transient text="The items are being traded"
            - WeenieError code=TradeComplete(0x529)
            - ResetTrade who=alice
          bob ui:
            - AcceptTrade who=bob
            - Transient text="You have accepted the offer"
            - Transient text="The items are being traded"
            - WeenieError code=TradeComplete(0x529)
            - ResetTrade who=bob

  - id: B2
    title: A logout during the transfer leaves the partner stuck in the trade
    kind: defect
    claims: [SILENT.16]
    reason: >-
      A logout closes the partner's side, but a close during the transfer is dropped. Afterwards close and reset do
      nothing while the leaver is offline, and every open is refused as already trading. Entering combat or logging in
      again frees the player. To fix it, close the sender's side in GameActionCloseTradeNegotiations even when the
      partner is offline, and close the trade at the end of a transfer that a player has left.
    source: Source/ACE.Server/WorldObjects/Player_Trade.cs:104, Player.cs:534-540
    seen:
      - scenario: defect/stuck-after-the-partners-logout
        step: alice opens a trade with bob (2)
        received:
          alice ui:
            - WeenieError code=AlreadyTrading(0x44F)
          alice world: []
          bob ui: []
          bob world: []
    cases:
      - in:
          - pair/accept/log-out/coins-pack-whole-whole-same-packet
          - pair/accept/log-out/coins-side-pack-whole-whole-transfer
          - pair/accept/log-out/arrows-worn-whole-whole-same-packet
          - pair/accept/log-out/arrows-worn-whole-whole-transfer
          - pair/trade-its-pack/log-out/coins-side-pack-whole-whole-same-packet
          - pair/trade-its-pack/log-out/coins-side-pack-whole-whole-transfer
        steps:
          no item or coin is lost or doubled: { ledger asked: [Stuck who=bob] }
      - in:
          - pair/accept/bob-log-out/coins-pack-whole-whole-transfer
          - pair/accept/bob-log-out/coins-side-pack-whole-whole-transfer
          - pair/accept/bob-log-out/arrows-worn-whole-whole-transfer
          - pair/trade-its-pack/bob-log-out/coins-side-pack-whole-whole-transfer
        steps:
          no item or coin is lost or doubled: { ledger asked: [Stuck who=alice] }

  - id: B3
    title: An item is lost when the receiver fills its last slot during the transfer
    kind: defect
    claims: [SILENT.19]
    reason: >-
      Room is checked half a second before delivery, and the result of the delivery is ignored. Splitting a stack is
      allowed in between and needs no command. The item then reaches nobody, and both players are told that the trade is
      complete. To fix it, refuse a split while the player is busy, and hand an item back to the giver when
      TryCreateInInventoryWithNetworking fails.
    source: Source/ACE.Server/WorldObjects/Player_Trade.cs:261-265
    seen:
      - scenario: defect/item-lost-for-want-of-a-slot
        step: no item or coin is lost or doubled
        received:
          ledger asked:
            - Lost item=dagger by=1 found=0
    cases:
      - in: pair/accept/bob-split/one-slot
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=coins by=1000 found=5300] }
      - in: pair/accept/bob-salvage/one-slot
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=coins by=1000 found=0] }
      # The gift and the transfer can end in one tick, in either order.
      - in: pair/give/accept/one-slot-flight
        sometimes: true
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=coins by=5300 found=0] }

  - id: B4
    title: An offered pack can be emptied after the partner has accepted
    kind: defect
    claims: [SILENT.21]
    reason: >-
      The guard on moving an item asks whether it is offered or holds something offered, and not whether it lies in
      something offered. The owner can take things out of an offered pack, and the partner hears nothing and stays
      accepted. To fix it, also test the item's container and the destination against ItemsInTradeWindow.
    source: Source/ACE.Server/WorldObjects/Container.cs:989, Player_Inventory.cs:860
    seen:
      - scenario: defect/pack-emptied-after-the-accept
        step: alice moves dagger into the main pack
        received:
          alice ui:
            - PublicGuid object=dagger property=Container(0x2) value=alice
            - ContainId item=dagger container=alice slot=0 kind=Item(0x0)

  - id: B5
    title: A crash doubles the part of a stack that has changed hands
    kind: defect
    claims: [SAVED.7]
    reason: >-
      The part that is split off is saved as soon as it changes hands, but the stack that it came from is saved only
      with its owner, up to five minutes later. After a crash the database holds the whole stack and the part. To fix
      it, save the stack in AdjustStack, or with the part when that leaves the player.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:728, :2461, :3559
    seen:
      - scenario: crash/after-trading-part-of-a-stack
        step: no item or coin is lost or doubled
        received:
          ledger asked:
            - Doubled item=coins by=400 found=1400
      - scenario: crash/after-giving-part-of-a-stack
        step: no item or coin is lost or doubled
        received:
          ledger asked:
            - Doubled item=coins by=400 found=1400
    cases:
      - in:
          - kill/give/coins-pack-part
          - kill/give/coins-side-pack-part
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=coins by=600 found=1600] }
      - in:
          - kill/give/arrows-worn-part
          - kill/wield/arrows-side-pack-part
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=59 found=156] }
      - in: kill/merge/arrows-corpse-part
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=59 found=163] }
      - in: kill/die-at-a-high-level/arrows-pack-whole
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=1 found=98] }
      - in:
          - kill/pick-up/coins-ground-part-then-log-out
          - kill/take-from-a-pack/coins-dropped-pack-part-then-log-out
          - kill/pack/coins-ground-part-then-log-out
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=coins by=600 found=1600] }
      - in:
          - kill/wield/arrows-ground-part-then-log-out
          - kill/loot/arrows-corpse-part-then-log-out
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=59 found=156] }
      - in: kill/merge/coins-ground-part-then-log-out
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=coins by=600 found=1601] }

  - id: B6
    title: A crash during the transfer destroys the items of both sides
    kind: defect
    claims: [SAVED.9]
    reason: >-
      Each item is saved with no holder when it leaves its owner, and again half a second later when it arrives. After a
      crash in between, it belongs to nobody. To fix it, do not save an item that leaves for a trade until it has
      arrived, and then save both sides together, with all that is in their packs.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:241, Player_Trade.cs:237-258
    seen:
      - scenario: crash/during-the-transfer
        step: no item or coin is lost or doubled
        received:
          ledger asked:
            - Lost item=cap by=1 found=0
            - Lost item=dagger by=1 found=0

  - id: B7
    title: Using an object that does not exist throws an exception during a trade
    kind: defect
    claims: [SILENT.31]
    reason: >-
      The guard on offered items runs before the check that the object was found. The handler throws, and the client
      never gets the UseDone that it waits for. To fix it, test the item for null in that guard.
    source: Source/ACE.Server/WorldObjects/Player_Use.cs:188
    seen:
      - scenario: offered-item/cannot-be-used
        step: alice uses nothing
        received:
          alice ui: []
      - scenario: offered-item/cannot-be-used
        step: the server logs no error
        received:
          log asked:
            - Logged exception=NullReferenceException in=Player.HandleActionUseItem
    cases:
      - in:
          - pair/accept/eat/apple-pack-whole-whole-same-packet
          - pair/accept/eat/apple-side-pack-whole-whole-transfer
          - pair/trade-its-pack/eat/apple-side-pack-whole-whole-same-packet
          - pair/trade-its-pack/eat/apple-side-pack-whole-whole-transfer
        steps:
          the server logs no error:
            { log asked: [Logged exception=NullReferenceException in=Player.HandleActionUseItem] }

  - id: B8
    title: A crash after a purchase leaves the buyer the goods and the money
    kind: defect
    claims: [SAVED.12]
    reason: >-
      What is bought is saved at once, and the stack that paid for it only with its owner, up to five minutes later.
      The server property player_receive_immediate_save shortens that to ten seconds. To fix it, save the stack when it
      is spent.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:112, :135, Player_Commerce.cs:107
    seen:
      - scenario: crash/after-shop
        step: no item or coin is lost or doubled
        received:
          ledger asked:
            - Doubled item=coins by=170 found=5042
    cases:
      - in: kill/buy-back/dagger-shop-whole
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=dagger by=1 found=1] }
      - in:
          - kill/buy/coins-pack-part
          - kill/buy/coins-side-pack-part
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=dagger by=3 found=3] }

  - id: B9
    title: A crash destroys what was lately taken out of a chest
    kind: defect
    claims: [SAVED.11]
    reason: >-
      An item is saved as it goes into a chest, and taking it out saves nothing. ACE keeps no ordinary chest over a
      restart, so until the taker is saved, up to five minutes later, a crash leaves the item with nobody. To fix it,
      save an item that a player takes from any container, as ACE does for a corpse.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:1314, :1097-1100
    seen:
      - scenario: crash/after-chest
        step: bob holds dagger, dagger2, cap
        received:
          bob asked:
            - Lacks item=dagger
            - Lacks item=dagger2
            - Lacks item=cap
      - scenario: crash/after-chest
        step: no item or coin is lost or doubled
        received:
          ledger asked:
            - Lost item=cap by=1 found=0
            - Lost item=dagger by=1 found=0
            - Lost item=dagger2 by=1 found=0
    cases:
      - in:
          - kill/take-from-chest/coins-chest-whole
          - kill/take-from-chest/coins-chest-part
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=coins by=1000 found=0] }
      - in:
          - kill/wield/arrows-chest-whole
          - kill/wield/arrows-chest-part
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=97 found=0] }
      - in:
          - kill/merge/coins-chest-whole
          - kill/merge/coins-chest-part
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=coins by=1000 found=1] }

  - id: B10
    title: A stack is doubled when it is merged while a part of it is given or dropped
    kind: defect
    claims: [GUARD.38]
    reason: >-
      The part is taken off once the player has turned or bent down, and the stack is not looked up again. A merge in
      between moves all its units to another stack and destroys it, but leaves its size as it was. The part is then made
      from nothing. It needs no command, and works on coins. To fix it, find the stack again with FindObject before
      AdjustStack, as a merge does.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:3557-3559, :2544
    seen:
      - scenario: defect/stack-doubled-by-a-merge
        step: no item or coin is lost or doubled
        received:
          ledger asked:
            - Doubled item=arrows by=9 found=20
            - Doubled item=coins by=999 found=2000
      - scenario: race/stack-merged-while-a-part-is-given
        step: no item or coin is lost or doubled
        received:
          ledger asked:
            - Doubled item=coins by=999 found=2000
    cases:
      - in:
          - pair/give/merge/coins-pack-part-whole-same-packet
          - pair/drop/merge/coins-pack-part-whole-same-packet
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=coins by=600 found=1601] }
      - in:
          - pair/give/merge-onto-the-ground/coins-pack-part-whole-same-packet
          - pair/merge-onto-the-ground/drop/coins-pack-whole-part-same-packet
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=coins by=600 found=1620] }
      - in:
          - pair/give/sell/arrows-pack-part-whole-same-packet
          - pair/drop/sell/arrows-pack-part-whole-same-packet
          - pair/give/sell/arrows-worn-part-whole-turn
          - pair/drop/sell/arrows-worn-part-whole-animation
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=59 found=59] }
      - in:
          - pair/give/buy/coins-pack-part-whole-same-packet
          - pair/drop/buy/coins-pack-part-whole-same-packet
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=coins by=600 found=600] }
      - in:
          - pair/hand-in/merge/arrows-pack-whole-whole-same-packet
          - pair/hand-in/merge/arrows-side-pack-whole-whole-turn
          - pair/hand-in/merge/arrows-worn-whole-whole-walk
          - pair/hand-in/merge/arrows-worn-whole-whole-turn
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=1 found=104] }
      - in:
          - pair/hand-in/merge-onto-the-ground/arrows-pack-whole-whole-same-packet
          - pair/hand-in/merge-onto-the-ground/arrows-side-pack-whole-whole-turn
          - pair/hand-in/merge-onto-the-ground/arrows-worn-whole-whole-turn
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=1 found=100] }
      - in:
          - pair/hand-in/sell/arrows-pack-whole-whole-same-packet
          - pair/hand-in/sell/arrows-side-pack-whole-whole-walk
          - pair/hand-in/sell/arrows-worn-whole-whole-same-packet
          - pair/hand-in/sell/arrows-worn-whole-whole-turn
          - pair/hand-in/sell/arrows-worn-whole-whole-walk
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=1 found=0] }
      - in:
          - pair/give/merge/arrows-worn-part-whole-same-packet
          - pair/drop/merge/arrows-worn-part-whole-animation
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=59 found=163] }
      - in:
          - pair/give/merge-onto-the-ground/arrows-worn-part-whole-same-packet
          - pair/merge-onto-the-ground/drop/arrows-worn-whole-part-animation
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=59 found=159] }
      - in:
          - pair/give/salvage/arrows-pack-part-whole-same-packet
          - pair/drop/salvage/arrows-pack-part-whole-same-packet
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=salvage by=1 found=2] }

  - id: B11
    title: A stack can shrink after it was offered
    kind: defect
    claims: [FIXED.14]
    reason: >-
      A split to the ground is checked against the offer when it is asked for, and carried out after the animation. A
      stack that is offered in between is described to the partner at its old size, and only its owner hears of the new
      one. To fix it, repeat the check on ItemsInTradeWindow after the animation, as a gift does after the turn.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:2528, :2544
    seen:
      - scenario: defect/stack-shrinks-after-the-offer
        step: bob knows the size of coins
        received:
          bob asked:
            - Shown item=coins excess=999

  - id: B12
    title: A stack can be split into a closed chest or another player's pack
    kind: defect
    claims: [GUARD.39]
    reason: >-
      Moving a whole item checks that the player has the container open, and a split does not. Any container nearby will
      do, and a player is one. The other player is told nothing, and need not accept gifts. To fix it, repeat the check
      of a move in the split.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:2256, :951-957
    seen:
      - scenario: defect/split-into-what-is-closed
        step: no item or coin is lost or doubled
        received:
          ledger asked:
            - Altered item=arrows by=-2 found=8
      - scenario: defect/split-into-what-is-closed
        step: the players were told what the server holds
        received:
          told asked:
            - Mistold item=arrows holder=bob by=-1
            # An arrow weighs 10 in the generated world, and 5 in ACE's own.
            - maybe Mistold item=burden holder=bob by=-10
            - maybe Mistold item=burden holder=bob by=-5

  - id: B13
    title: A worn item is lost when there is no room to take it off
    kind: defect
    claims: [GUARD.40]
    reason: >-
      The item is taken off before anything checks for a slot. When the pack refuses it, ACE tries the other packs, logs
      an error and leaves the item with no holder. To fix it, check for room first, or equip the item again.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:1291, :1339-1342
    seen:
      - scenario: defect/worn-item-lost-for-want-of-a-slot
        step: no item or coin is lost or doubled
        received:
          ledger asked:
            - Lost item=cap by=1 found=0
      - scenario: defect/worn-item-lost-for-want-of-a-slot
        step: the players were told what the server holds
        received:
          told asked:
            - Mistold item=cap holder=alice by=+1
            - Mistold item=burden holder=alice by=+23
      - scenario: defect/worn-item-lost-for-want-of-a-slot
        step: the server logs no error
        received:
          log asked:
            - Logged error="{PLAYER}.DoHandleActionPutItemInContainer(Cap (N), {PLAYER} (N), True, {PLAYER} (N),
              {PLAYER} (N), N) - removed item from original location, failed to add to ne" in=Player
    cases:
      - in: edge/pack/arrows-worn-whole-no-slot
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=97 found=0] }
          the server logs no error:
            log asked:
              - 'Logged error="{PLAYER}.DoHandleActionPutItemInContainer(Arrow (N), {PLAYER} (N), True, Pack (N), {PLAYER} (N), N) - removed item from original location, failed to add to new " in=Player'
      - in: edge/unpack/arrows-worn-whole-no-slot
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=97 found=0] }
          the server logs no error:
            log asked:
              - 'Logged error="{PLAYER}.DoHandleActionPutItemInContainer(Arrow (N), {PLAYER} (N), True, {PLAYER} (N), {PLAYER} (N), N) - removed item from original location, failed to add to " in=Player'

  - id: B14
    title: A shop resells a sticky item
    kind: defect
    claims: [GUARD.41]
    reason: >-
      A shop destroys an attuned item so that nobody else can buy it, but tests for that one value. Sticky is the
      stronger form, and passes. To fix it, test IsAttunedOrContainsAttuned.
    source: Source/ACE.Server/WorldObjects/Vendor.cs:627
    seen:
      - scenario: defect/sticky-item-resold
        step: alice sells sticky
        received:
          alice ui:
            - PrivateInt property=Burden(0x5) change=-135
            - ContainId item=sticky container=shop slot=0 kind=Item(0x0)
            - Wares shop=shop itemTypes=37 buyRate=0.5 sellRate=2 sold.0.object=sticky sold.0.container=shop
              sold.0.value=40 sold.0.burden=135 sold.0.supply=4278190081
            - ContainId item=coins2 container=alice slot=0 kind=Item(0x0)
            - PrivateInt property=Burden(0x5) change=+0
            - PrivateInt property=Coins(0x14) change=+20
            - UseDone code=None(0x0)
    cases:
      - in:
          - route/sticky/sell/dagger-pack-whole
          - route/sticky/sell/dagger-side-pack-whole
          - route/sticky/sell/dagger-worn-whole
        steps:
          no item or coin is lost or doubled: { ledger asked: [Bypassed rule=sticky item=dagger] }

  - id: B15
    title: A pet's device can be offered inside a pack while the pet is out
    kind: defect
    claims: [GUARD.42]
    reason: >-
      The guard looks at the offered item alone, unlike those on attuned and unique items. The guards on giving and
      dropping have the same gap. To fix it, look through a pack's contents too.
    source: Source/ACE.Server/WorldObjects/Player_Trade.cs:147
    seen:
      - scenario: defect/pet-device-traded-in-a-pack
        step: alice offers pack
        received:
          alice ui:
            - AddToTrade item=pack side=Own(0x1) slot=0
          bob ui:
            - AddToTrade item=pack side=Partner(0x2) slot=0
          bob world:
            - CreateObject object=pack container=alice placement=101 value=165 burden=65

  - id: B30
    title: A crash destroys the part of a stack that stayed behind
    kind: defect
    claims: [RACE.1]
    reason: >-
      A split saves neither stack. The old one is saved at its smaller size as soon as it changes hands, and the new one
      only with its owner, up to five minutes later. After a crash the new one has never existed. To fix it, save both
      stacks when one is split.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:2445-2461, :241
    seen:
      - scenario: race/crash-after-giving-the-rest-of-a-stack
        step: no item or coin is lost or doubled
        received:
          ledger asked:
            - Lost item=coins by=400 found=600
    cases:
      - in:
          - kill/split/coins-pack-part-then-give
          - kill/pack/coins-pack-part-then-give
          - kill/drop/coins-pack-part-then-log-out
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=coins by=600 found=400] }
      - in: kill/wield/arrows-pack-part-then-give
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=59 found=38] }

  - id: B31
    title: A crash destroys a stack that was lately merged into another
    kind: defect
    claims: [RACE.2]
    reason: >-
      The emptied stack is deleted from the database at once, and the one that took its units is saved only with its
      owner, up to five minutes later. To fix it, save the target of every merge, as ACE does for one from a corpse.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:3105, :3117, :3170-3173
    seen:
      - scenario: race/crash-after-a-merge
        step: no item or coin is lost or doubled
        received:
          ledger asked:
            - Lost item=coins by=400 found=1000
    cases:
      - in:
          - kill/merge/coins-pack-whole
          - kill/merge/coins-side-pack-whole
          - kill/merge/coins-ground-whole
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=coins by=1000 found=1] }
      - in: kill/merge/arrows-worn-whole
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=97 found=7] }
      - in:
          - kill/merge-onto-the-ground/coins-pack-whole
          - kill/merge-onto-the-ground/coins-side-pack-whole
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=coins by=1000 found=20] }
      - in: kill/merge-onto-the-ground/arrows-worn-whole
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=97 found=3] }
      - in:
          - kill/top-up/coins-pack-whole
          - kill/top-up/coins-side-pack-whole
          - kill/top-up/coins-ground-whole
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=coins by=1 found=1000] }
      - in: kill/top-up/arrows-worn-whole
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=7 found=97] }
      - in: kill/merge/coins-pack-part-then-give
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=coins by=600 found=401] }
      - in: kill/merge-onto-the-ground/coins-pack-part-then-log-out
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=coins by=600 found=420] }

  - id: B32
    title: A logout during the approach leaves the asker stuck in a trade
    kind: defect
    claims: [RACE.3]
    reason: >-
      The partner is looked up before the asker turns or walks, and the trade opens afterwards even if that player has
      left. The logout found no trade to close, and a close does nothing while the partner is offline, so every open is
      refused as already trading. To fix it, test IsLoggingOut when the approach ends.
    source: Source/ACE.Server/WorldObjects/Player_Trade.cs:38, :72-82
    seen:
      - scenario: race/logout-while-the-asker-turns
        step: alice opens a trade with bob
        received:
          alice ui:
            - WeenieError code=AlreadyTrading(0x44F)
          alice world: []
          bob ui: []
          bob world: []

  - id: B33
    title: A gift is destroyed when neither player has a slot for it
    kind: defect
    claims: [RACE.4]
    reason: >-
      The receiver's room is checked a tick before the gift arrives, so two gifts can both find the last slot. The second
      goes back to the giver as a stack of its own. If the giver has no free slot either, it is lost, with a warning in
      the log. To fix it, put a part back on its stack, and drop a whole item on the ground.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:3344-3353
    seen:
      - scenario: race/two-gifts-for-one-slot
        step: no item or coin is lost or doubled
        received:
          ledger asked:
            - Lost item=coins by=200 found=800

  - id: B34
    title: A stack is destroyed when it is merged into itself
    kind: defect
    claims: [RACE.5]
    reason: >-
      Nothing checks that the two stacks of a merge differ. The source is used up and destroyed, and the units are then
      added to that same object. To fix it, refuse a merge whose two guids are equal.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:3094-3117
    seen:
      - scenario: race/stack-merged-into-itself
        step: no item or coin is lost or doubled
        received:
          ledger asked:
            - Lost item=arrows by=10 found=0
    cases:
      - in:
          - edge/merge/coins-pack-whole-named-twice
          - edge/top-up/coins-pack-whole-named-twice
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=coins by=1000 found=1] }
      - in: edge/merge-onto-the-ground/coins-pack-whole-named-twice
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=coins by=1000 found=20] }

  # Found by the table of moves.
  - id: B35
    title: An item is doubled when it is used up on its way into a chest
    kind: defect
    reason: >-
      A move into a chest takes effect after the walk and the stoop. If the item has been merged, given, sold, spent,
      salvaged or traded in its pack by then, taking it from the player fails, an error is sent, and the move goes on all
      the same. The chest gets a copy. It needs no command, and works on coins. To fix it, return when
      TryRemoveFromInventory fails.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:1302-1306
    cases:
      - in:
          - pair/give/put-in-chest/coins-pack-whole-whole-no-turn
          - pair/give-its-pack/put-in-chest/coins-side-pack-whole-whole-no-turn
          - pair/drop-its-pack/put-in-chest/coins-side-pack-whole-whole-same-packet
          - pair/drop-its-pack/put-in-chest/coins-side-pack-whole-whole-animation
          - pair/put-in-chest/trade-its-pack/coins-side-pack-whole-whole-walk
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=coins by=1000 found=2000] }
      - in:
          - pair/put-in-chest/merge/coins-pack-whole-whole-same-packet
          - pair/put-in-chest/merge/coins-side-pack-whole-whole-animation
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=coins by=1000 found=2001] }
      - in: pair/put-in-chest/sell/arrows-side-pack-whole-whole-walk
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=97 found=97] }
      - in: pair/put-in-chest/buy/coins-pack-whole-whole-walk
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=dagger by=5 found=5] }
      - in:
          - pair/put-in-chest/salvage/arrows-pack-whole-whole-same-packet
          - pair/put-in-chest/salvage/arrows-side-pack-whole-whole-walk
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=salvage by=2 found=2] }
      - in:
          - pair/hand-in/put-in-chest/dagger-side-pack-whole-whole-no-turn
          - pair/put-in-chest/salvage/dagger-pack-whole-whole-animation
          - pair/put-in-chest/salvage/dagger-side-pack-whole-whole-same-packet
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=dagger by=1 found=1] }

  - id: B36
    title: An item is doubled when it is wielded from a shop, or from a chest or corpse that it has just left
    kind: defect
    reason: >-
      Wielding takes effect after the stoop. If another request has taken the item by then, removing it from the
      container fails, an error is sent, and it is wielded all the same. The player then has it twice. Removing a shop's
      ware always fails, so one request wields it without payment, and the shop keeps it too. To fix it, return when
      TryRemoveFromInventory fails.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:1847-1851
    cases:
      - in: edge/wield/dagger-shop-unpaid
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=dagger by=1 found=2] }
      - in:
          - pair/take-from-chest/wield/arrows-chest-whole-whole-same-packet
          - pair/take-from-chest/wield/arrows-chest-whole-whole-animation
          - pair/loot/wield/arrows-corpse-whole-whole-same-packet
          - pair/loot/wield/arrows-corpse-whole-whole-animation
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=97 found=194] }
      - in: pair/merge/wield/arrows-chest-whole-whole-animation
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=97 found=201] }

  - id: B37
    title: A loose or wielded stack is doubled when it is merged while a part of it is moved
    kind: defect
    reason: >-
      After the stoop, a split checks only the stack's container and size. A stack on the ground or in the quiver has no
      container, so a merge in between destroys it and changes neither. The part is then made from nothing. One player
      can do it alone, and it works on coins. Where two players' moves end in one tick, ACE may take either first. To fix
      it, find the stack again with FindObject, or test IsDestroyed.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:2381, :2724, :3114
    cases:
      - in:
          - pair/pick-up/bob-merge/coins-ground-part-whole-animation
          - pair/pack/bob-merge/coins-ground-part-whole-animation
          - pair/merge/bob-pick-up/coins-ground-whole-part-animation
          - pair/merge/bob-pack/coins-ground-whole-part-animation
        sometimes: true
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=coins by=600 found=1601] }
      - in:
          - pair/wield/bob-merge/arrows-ground-part-whole-animation
          - pair/merge/bob-wield/arrows-ground-whole-part-animation
        sometimes: true
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=59 found=163] }
      - in:
          - pair/merge/pick-up/coins-ground-whole-part-same-packet
          - pair/merge/pack/coins-ground-whole-part-same-packet
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=coins by=600 found=1601] }
      - in:
          - pair/merge/wield/arrows-ground-whole-part-same-packet
          - pair/put-in-chest/merge/arrows-worn-part-whole-same-packet
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=59 found=163] }
      - in: pair/merge-onto-the-ground/put-in-chest/arrows-worn-whole-part-animation
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=59 found=159] }

  - id: B38
    title: A resold ware that is named twice is sold twice
    kind: defect
    reason: >-
      Nothing checks that the lines of an order differ. The buyer pays twice and gets the ware once. If the first copy
      fills the main pack, the second goes into a side pack, and one object is then in two places. To fix it, refuse an
      order that names a resold ware twice.
    source: Source/ACE.Server/WorldObjects/Vendor.cs:467, Player_Commerce.cs:89
    cases:
      - in: edge/buy-back/dagger-shop-whole-named-twice
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=coins by=200 found=9800] }
          the server logs no error:
            log asked:
              - 'Logged error="[VENDOR] {PLAYER}.FinalizeBuyTransaction(FixtureN) - couldn''t add Dagger (N) to player inventory after validation, this shouldn''t happen!" in=Player'
      - in: edge/buy-back/dagger-shop-named-twice-with-a-side-pack
        steps:
          no item or coin is lost or doubled:
            ledger asked:
              - Doubled item=dagger by=1 found=2
              - Lost item=coins by=200 found=9800

  - id: B39
    title: The price of an order wraps at 2^32
    kind: defect
    reason: >-
      The total is added up in 32 bits with no check. An order that costs 2^32 coins is free. To fix it, add in 64 bits.
    source: Source/ACE.Server/WorldObjects/Vendor.cs:542
    cases:
      - in: edge/buy-back/dagger-shop-total-of-2-32
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=coins by=4294967300 found=10800] }

  - id: B40
    title: The payout for a sale wraps at 2^32
    kind: defect
    reason: >-
      The total is added up in 32 bits, and only a negative one is refused. Goods that are worth 2^32 coins are taken
      for nothing. To fix it, add in 64 bits.
    source: Source/ACE.Server/WorldObjects/Vendor.cs:606, Player_Commerce.cs:165
    cases:
      - in: edge/sell/dagger-pack-total-of-2-32
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=coins by=4294967300 found=0] }

  - id: B41
    title: A hand-in is taken although its reward does not fit
    kind: defect
    reason: >-
      The item is destroyed first, and the room for the reward is checked afterwards. A player with no free slot or too
      much burden gets nothing. To fix it, check for room before the item is taken.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:3425, :3740
    cases:
      - in:
          - edge/hand-in/arrows-pack-whole-no-slot
          - edge/hand-in/arrows-side-pack-whole-no-slot
          - edge/hand-in/arrows-worn-whole-no-slot
          - edge/hand-in/arrows-pack-whole-no-burden
          - edge/hand-in/arrows-side-pack-whole-no-burden
          - edge/hand-in/arrows-worn-whole-no-burden
          - pair/hand-in/bob-accept/one-slot
          - pair/hand-in/bob-give/one-slot
          - pair/hand-in/pick-up/one-slot
          - pair/hand-in/take-from-a-pack/one-slot
          - pair/hand-in/take-from-chest/one-slot
          - pair/hand-in/split/one-slot
          - pair/hand-in/buy-back/one-slot
          - pair/hand-in/buy/one-slot
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=1 found=96] }
      - in:
          - edge/hand-in/dagger-worn-whole-no-slot
          - edge/hand-in/dagger-pack-whole-no-burden
          - edge/hand-in/dagger-side-pack-whole-no-burden
          - edge/hand-in/dagger-worn-whole-no-burden
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=dagger by=1 found=0] }
      - in:
          - pair/hand-in/hand-in/one-slot
          - pair/hand-in/hand-in/one-slot-no-turn
          - pair/hand-in/craft/one-slot
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=1 found=126] }
      - in: pair/hand-in/loot/one-slot
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=1 found=127] }

  - id: B42
    title: A recipe uses up its ingredients although its product does not fit
    kind: defect
    reason: >-
      The ingredients are destroyed first, and nothing looks at whether the product could be added. To fix it, check for
      room before the recipe is carried out.
    source: Source/ACE.Server/Managers/RecipeManager.cs:1116
    cases:
      - in:
          - edge/craft/arrows-pack-whole-no-slot
          - edge/craft/arrows-side-pack-whole-no-slot
          - edge/craft/dagger-worn-whole-no-slot
          - edge/craft/arrows-pack-whole-no-burden
          - edge/craft/dagger-pack-whole-no-burden
          - edge/craft/arrows-side-pack-whole-no-burden
          - edge/craft/dagger-side-pack-whole-no-burden
          - edge/craft/dagger-worn-whole-no-burden
          - pair/craft/pick-up/one-slot
          - pair/craft/take-from-a-pack/one-slot
          - pair/craft/take-from-chest/one-slot
          - pair/craft/split/one-slot
          - pair/craft/loot/one-slot
          - pair/hand-in/craft/one-slot-no-turn
          - pair/give/bob-craft/one-slot-flight
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=blade by=1 found=0] }
      # The count shows it only when the roll breaks the tool. Otherwise the arrow may have been salvaged.
      - in: pair/craft/salvage/one-slot
        sometimes: true
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=blade by=1 found=0] }

  - id: B49
    title: Salvage that fills more bags than there are free slots is destroyed
    kind: defect
    reason: >-
      The items are used up first, and nothing looks at whether each bag could be added. To fix it, check for room before
      the items are taken.
    source: Source/ACE.Server/WorldObjects/Player_Crafting.cs:181
    cases:
      - in:
          - edge/salvage/arrows-pack-whole-no-slot
          - edge/salvage/arrows-side-pack-whole-no-slot
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=salvage by=1 found=1] }

  - id: B43
    title: A recipe destroys a whole wielded stack for one unit of it
    kind: defect
    reason: >-
      An ingredient in a pack loses the amount that the recipe names, and a wielded one is destroyed whole. To fix it,
      take the amount off a wielded stack too.
    source: Source/ACE.Server/Managers/RecipeManager.cs:1129
    cases:
      - in: edge/craft/arrows-worn-whole-no-slot
        sometimes: true
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=97 found=0] }
      - in: edge/craft/arrows-worn-whole-no-slot
        sometimes: true
        steps:
          no item or coin is lost or doubled:
            ledger asked:
              - Lost item=arrows by=96 found=0
              - Lost item=blade by=1 found=0
      - in:
          - edge/craft/arrows-worn-alone
          - edge/craft/arrows-worn-whole-no-burden
          - kill/craft/arrows-worn-whole
          - pair/give/craft/arrows-worn-whole-whole-same-packet
          - pair/craft/offer/arrows-worn-whole-whole-same-packet
          - pair/craft/give/arrows-worn-whole-whole-same-packet
          - pair/craft/drop/arrows-worn-whole-whole-same-packet
          - pair/craft/put-in-chest/arrows-worn-whole-whole-same-packet
          - pair/craft/pack/arrows-worn-whole-whole-same-packet
          - pair/craft/unpack/arrows-worn-whole-whole-same-packet
          - pair/craft/wield/arrows-pack-whole-whole-same-packet
          - pair/craft/wield/arrows-side-pack-whole-whole-same-packet
          - pair/craft/sell/arrows-worn-whole-whole-same-packet
          - pair/craft/hand-in/arrows-worn-whole-whole-same-packet
          - pair/craft/craft/arrows-worn-whole-whole-same-packet
          - pair/craft/die/arrows-worn-whole-whole-same-packet
          - pair/craft/die-at-a-high-level/arrows-worn-whole-whole-same-packet
          - pair/give/craft/arrows-worn-whole-whole-walk
          - pair/put-in-chest/craft/arrows-worn-whole-whole-walk
          - pair/hand-in/craft/arrows-worn-whole-whole-walk
          - pair/craft/offer/arrows-worn-whole-whole-animation
          - pair/craft/give/arrows-worn-whole-part-animation
          - pair/craft/unpack/arrows-worn-whole-whole-animation
          - pair/craft/sell/arrows-worn-whole-whole-animation
          - pair/craft/hand-in/arrows-worn-whole-whole-animation
          - pair/craft/craft/arrows-worn-whole-whole-animation
          - pair/craft/die/arrows-worn-whole-whole-animation
          - pair/craft/die-at-a-high-level/arrows-worn-whole-whole-animation
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=96 found=0] }
      - in: pair/merge-onto-the-ground/craft/arrows-worn-whole-whole-walk
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=96 found=3] }
      - in:
          - pair/hand-in/craft/arrows-worn-whole-whole-same-packet
          - pair/hand-in/craft/arrows-worn-whole-whole-turn
          - pair/hand-in/craft/arrows-worn-whole-whole-no-turn
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=95 found=0] }
      - in:
          - pair/craft/split/arrows-worn-whole-part-same-packet
          - pair/give/craft/arrows-worn-part-whole-turn
          - pair/drop/craft/arrows-worn-part-whole-animation
          - pair/craft/drop/arrows-worn-whole-part-animation
          - pair/craft/put-in-chest/arrows-worn-whole-part-animation
          - pair/craft/pack/arrows-worn-whole-part-animation
          - pair/craft/split/arrows-worn-whole-part-animation
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=37 found=59] }
      - in:
          - pair/craft/top-up/arrows-worn-whole-whole-same-packet
          - pair/craft/top-up/arrows-worn-whole-whole-animation
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=103 found=0] }
      - in: pair/craft/merge/arrows-worn-whole-part-animation
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=37 found=66] }
      - in: pair/craft/merge-onto-the-ground/arrows-worn-whole-part-animation
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=37 found=62] }

  - id: B44
    title: The limit on a unique item does not hold for a split, a merge or wielding
    kind: defect
    reason: >-
      Only picking up a whole item into a pack checks the limit. To fix it, call CheckUniques on the other routes from
      the world to a player.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:1031
    cases:
      - in:
          - route/unique/pick-up/arrows-ground-part
          - route/unique/take-from-a-pack/arrows-dropped-pack-part
          - route/unique/take-from-chest/arrows-chest-part
          - route/unique/pack/arrows-ground-part
          - route/unique/wield/arrows-ground-whole
          - route/unique/wield/arrows-ground-part
          - route/unique/wield/arrows-chest-whole
          - route/unique/wield/arrows-chest-part
          - route/unique/wield/arrows-corpse-whole
          - route/unique/wield/arrows-corpse-part
          - route/unique/merge/arrows-ground-whole
          - route/unique/merge/arrows-ground-part
          - route/unique/merge/arrows-chest-whole
          - route/unique/merge/arrows-chest-part
          - route/unique/merge/arrows-corpse-whole
          - route/unique/merge/arrows-corpse-part
          - route/unique/loot/arrows-corpse-part
        steps:
          no item or coin is lost or doubled: { ledger asked: [Bypassed rule=unique item=arrows] }

  - id: B45
    title: A stack that needs a quest can be taken by a split or a merge
    kind: defect
    reason: >-
      Only taking or wielding a whole item checks the quest. To fix it, call VerifyQuest in the splits and the merge
      too.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:1060, :1613
    cases:
      - in:
          - route/quest/pick-up/arrows-ground-part
          - route/quest/take-from-chest/arrows-chest-part
          - route/quest/pack/arrows-ground-part
          - route/quest/wield/arrows-ground-part
          - route/quest/wield/arrows-chest-part
          - route/quest/wield/arrows-corpse-part
          - route/quest/merge/arrows-ground-whole
          - route/quest/merge/arrows-ground-part
          - route/quest/merge/arrows-chest-whole
          - route/quest/merge/arrows-chest-part
          - route/quest/merge/arrows-corpse-whole
          - route/quest/merge/arrows-corpse-part
          - route/quest/loot/arrows-corpse-part
        steps:
          no item or coin is lost or doubled: { ledger asked: [Bypassed rule=quest item=arrows] }

  - id: B46
    title: A shop buys what is worth more than its limit
    kind: defect
    reason: >-
      The limit is sent to the client, and the server never checks it. To fix it, test MerchandiseMaxValue where the
      item's type is tested.
    source: Source/ACE.Server/WorldObjects/Player_Commerce.cs:268
    cases:
      - in:
          - route/shop-limit/sell/arrows-pack-whole
          - route/shop-limit/sell/arrows-side-pack-whole
          - route/shop-limit/sell/arrows-worn-whole
        steps:
          no item or coin is lost or doubled: { ledger asked: [Bypassed rule=shop-limit item=arrows] }
      - in:
          - route/shop-limit/sell/dagger-pack-whole
          - route/shop-limit/sell/dagger-side-pack-whole
          - route/shop-limit/sell/dagger-worn-whole
        steps:
          no item or coin is lost or doubled: { ledger asked: [Bypassed rule=shop-limit item=dagger] }

  - id: B47
    title: A crash gives back the unit of a stack that a hand-in or a recipe has used
    kind: defect
    reason: >-
      The reward or the product is saved at once, and the stack only with its owner, up to five minutes later. To fix
      it, save a stack when it is used.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:135, :3559
    cases:
      - in:
          - kill/hand-in/arrows-pack-whole
          - kill/hand-in/arrows-side-pack-whole
          - kill/hand-in/arrows-worn-whole
          - kill/craft/arrows-pack-whole
          - kill/craft/arrows-side-pack-whole
        steps:
          no item or coin is lost or doubled: { ledger asked: [Doubled item=arrows by=1 found=97] }

  - id: B48
    title: A crash sometimes destroys an item that was lately dropped
    kind: defect
    claims: [SAVED.10]
    sometimes: true
    reason: >-
      The item is saved as it leaves the player, and is given its place on the ground a moment later. The save runs on
      another thread, and now and then stores it with no holder and no place. To fix it, save the item after it has been
      placed.
    source: Source/ACE.Server/WorldObjects/Player_Inventory.cs:241, :1437
    cases:
      - in:
          - kill/drop/coins-pack-whole
          - kill/drop/coins-side-pack-whole
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=coins by=1000 found=0] }
      - in: kill/drop/arrows-worn-whole
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=arrows by=97 found=0] }
      - in: kill/drop-its-pack/coins-side-pack-whole
        steps:
          no item or coin is lost or doubled:
            ledger asked:
              - Lost item=pack by=1 found=0
              - Lost item=coins by=1000 found=0
      - in: crash/after-ground
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=dagger by=1 found=0] }
      - in: crash/after-ground
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=dagger2 by=1 found=0] }
      - in: crash/after-ground
        steps:
          no item or coin is lost or doubled: { ledger asked: [Lost item=cap by=1 found=0] }
      - in: crash/after-ground
        steps:
          no item or coin is lost or doubled:
            ledger asked:
              - Lost item=pack2 by=1 found=0
              - Lost item=apple by=1 found=0
      - in: crash/after-ground
        steps:
          no item or coin is lost or doubled:
            ledger asked:
              - Lost item=dagger by=1 found=0
              - Lost item=dagger2 by=1 found=0
      - in: crash/after-ground
        steps:
          no item or coin is lost or doubled:
            ledger asked:
              - Lost item=dagger by=1 found=0
              - Lost item=cap by=1 found=0
      - in: crash/after-ground
        steps:
          no item or coin is lost or doubled:
            ledger asked:
              - Lost item=dagger by=1 found=0
              - Lost item=pack2 by=1 found=0
              - Lost item=apple by=1 found=0
      - in: crash/after-ground
        steps:
          no item or coin is lost or doubled:
            ledger asked:
              - Lost item=dagger2 by=1 found=0
              - Lost item=cap by=1 found=0
      - in: crash/after-ground
        steps:
          no item or coin is lost or doubled:
            ledger asked:
              - Lost item=dagger2 by=1 found=0
              - Lost item=pack2 by=1 found=0
              - Lost item=apple by=1 found=0
      - in: crash/after-ground
        steps:
          no item or coin is lost or doubled:
            ledger asked:
              - Lost item=cap by=1 found=0
              - Lost item=pack2 by=1 found=0
              - Lost item=apple by=1 found=0
      - in: crash/after-ground
        steps:
          no item or coin is lost or doubled:
            ledger asked:
              - Lost item=dagger by=1 found=0
              - Lost item=dagger2 by=1 found=0
              - Lost item=cap by=1 found=0
      - in: crash/after-ground
        steps:
          no item or coin is lost or doubled:
            ledger asked:
              - Lost item=dagger by=1 found=0
              - Lost item=dagger2 by=1 found=0
              - Lost item=pack2 by=1 found=0
              - Lost item=apple by=1 found=0
      - in: crash/after-ground
        steps:
          no item or coin is lost or doubled:
            ledger asked:
              - Lost item=dagger by=1 found=0
              - Lost item=cap by=1 found=0
              - Lost item=pack2 by=1 found=0
              - Lost item=apple by=1 found=0
      - in: crash/after-ground
        steps:
          no item or coin is lost or doubled:
            ledger asked:
              - Lost item=dagger2 by=1 found=0
              - Lost item=cap by=1 found=0
              - Lost item=pack2 by=1 found=0
              - Lost item=apple by=1 found=0
      - in: crash/after-ground
        steps:
          no item or coin is lost or doubled:
            ledger asked:
              - Lost item=dagger by=1 found=0
              - Lost item=dagger2 by=1 found=0
              - Lost item=cap by=1 found=0
              - Lost item=pack2 by=1 found=0
              - Lost item=apple by=1 found=0
