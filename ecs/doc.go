// Package ecs is Plinth's data layer: entities, typed columns, loops over them,
// events and relations. It is plain Go, and runs natively and as WebAssembly.
//
// There is no world type. A world is a struct of the program's own, with an
// [Entities] and a [Column] for each component. The zero value of each is ready.
//
// # Make entities and give them components
//
//   - [Entities.Spawn], [Entities.Despawn] and [Entities.IsAlive]
//   - [Column.Put], [Column.Get], [Column.Has] and [Column.Remove]
//   - [Group.Despawn] also purges the entity from every column
//
// # Loop
//
//   - [Query], [Query2], [Query3], [Query4] and [JoinWith] yield copies, as they were when the loop began
//   - [View], [View2], [View3], [View4] and [Column.Each] yield pointers to live values
//   - [Batches], [Batches2], [Batches3] and [Batches4] yield slices of live values
//   - [Exclude], [WhereEnabled] and [WhereAlive] narrow a view or its batches
//   - [Pack] lines rows up, which makes all of these faster
//
// # Find what changed
//
//   - [Column.Version] and [Column.ChangedSince]
//   - [Events] and [EventCursor]
//
// # Write a system for any world
//
//   - [Store] names a component by its type
//   - [ComponentKey] and [Group.Find] name it by a string
//
// # Keep a copy, and roll back
//
//   - [Entities.Clone], [Column.Clone], [Column.CloneFunc], [Events.Clone] and [RelationTable.Clone]
//
// # Connect entities
//
//   - [Parent] and [DepthOrder]
//   - [RelationTable]
//
// # Build other storage
//
//   - [Set] is the sparse set and the stamps under every column
//
// Nothing here is safe for concurrent use. Even a loop that only reads leaves a
// mark on its columns, so give each goroutine a clone.
package ecs
